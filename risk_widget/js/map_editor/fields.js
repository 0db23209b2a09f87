// Inputs that the kernel fills in, but never while someone is typing in them.

import { html, redraw, set } from "../lib/dom.js";

/**
 * What is typed is sent on Enter, or on leaving. Escape or a refusal puts the old value back.
 * @param {import("../lib/dom.js").Attributes} attributes
 * @param {(typed: string, subject: string) => Promise<boolean>} commit
 */
export function textField(attributes, commit) {
  const el = html("input", { type: "text", spellcheck: "false", maxlength: 60, ...attributes });
  let [value, subject, isTyping] = ["", "", false];

  async function send() {
    if (!isTyping) return;
    isTyping = false;
    await commit(el.value, subject);
    if (!isTyping) el.value = value;
  }

  el.addEventListener("input", () => (isTyping = true));
  for (const type of ["change", "blur"]) el.addEventListener(type, send);
  el.addEventListener("keydown", ({ key }) => {
    if (key === "Escape") [isTyping, el.value] = [false, value];
  });
  return {
    el,
    /** @type {(now: string, about?: string) => void} */
    show(now, about = now) {
      if (about !== subject) send();
      if (!isTyping && (now !== value || about !== subject)) el.value = now;
      [value, subject] = [now, about];
    },
  };
}

/**
 * @template Value
 * @param {string} label
 * @param {(value: Value) => unknown} onChoose
 */
export function choiceField(label, onChoose) {
  const el = html("select", { "aria-label": label });
  /** @type {[Value, string][]} */
  let choices = [];
  el.addEventListener("change", () => onChoose(choices[el.selectedIndex][0]));
  return {
    el,
    /** @type {(now: [Value, string][], chosen: Value, name?: string) => void} */
    show(now, chosen, name = label) {
      choices = now;
      redraw(el, now, () => now.map(([, words]) => html("option", {}, words)));
      el.selectedIndex = now.findIndex(([value]) => value === chosen);
      set(el, { "aria-label": name });
    },
  };
}

/**
 * Rows that are used again for whatever comes to stand in their place, so that the focus stays.
 * @template Item
 * @param {string} className
 * @param {() => {el: HTMLElement, show: (item: Item) => void}} createRow
 */
export function rowList(className, createRow) {
  const el = html("ol", { class: className });
  /** @type {ReturnType<typeof createRow>[]} */
  const rows = [];
  return {
    el,
    /** @param {Item[]} items */
    show(items) {
      for (const row of rows.splice(items.length)) row.el.remove();
      items.forEach((item, index) => {
        if (!rows[index]) el.append((rows[index] = createRow()).el);
        rows[index].show(item);
      });
    },
  };
}
