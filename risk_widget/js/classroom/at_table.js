// A student's way to a table, and how the class still reaches them there.

/** @import { StudentUpdate } from "../messages.js" */
import { html, setText } from "../lib/dom.js";
import { recall, remember } from "../lib/memory.js";
import { openSocket } from "../transport/socket.js";

/**
 * @param {string} invite The table's.
 * @param {string} key The one that the class knows this student by, which has the seat too.
 * @param {string} fragment Of the class's link.
 * @param {number} question The last that the student has seen.
 */
export function goToTable(invite, key, fragment, question) {
  remember(`question before ${invite}`, String(question));
  const isKept = remember(invite, key) && remember(`class of ${invite}`, fragment);
  location.hash = isKept ? invite : `${invite}.${key}`;
}

/**
 * Returns what to show above a table, if a class was dealt to it.
 * @param {{invite: string, key: string}} seat
 */
export function followClass({ invite, key }) {
  const fragment = recall(`class of ${invite}`);
  if (!fragment) return [];
  const link = html("a", { href: fragment }, "← Back to the class");
  const bar = html("nav", { class: "rw-site-links", "aria-live": "polite" }, link);
  /** @type {StudentUpdate | undefined} */
  let first;

  /** @param {StudentUpdate & {is_final?: boolean, outage?: string}} update */
  function follow(update) {
    if (update.is_final) return setText(bar, `${update.outage}.`);
    // A class that has forgotten this student, as after a restart, leaves the game alone.
    if (update.type !== "update" || !update.name) return;
    first ??= update;
    // One may have been asked while this page was still connecting.
    const seen = Number(recall(`question before ${invite}`) ?? first.question.number);
    if (update.question.number !== seen) setText(link, "← The class has a new question");
    if (first.table?.invite !== invite || update.table?.invite === invite) return;
    if (update.table) goToTable(update.table.invite, key, String(fragment), seen);
    else location.hash = String(fragment);
  }

  openSocket(() => ({ type: "JoinClass", invite: /\.([\w-]+)/.exec(fragment)?.[1], key }), follow);
  return [bar];
}
