// Banners over the map: the kernel's health, a failure, and the offer to resume.

/** @import { Session } from "./session.js" */
import { button, html, redraw } from "../lib/dom.js";
import { moment } from "../lib/words.js";

const HEALTH = {
  live: "",
  slow: "Waiting for the kernel. If a cell is running, the table answers when it ends.",
  lost: "The connection to the kernel is lost. Trying again…",
  dead: "The kernel has stopped or restarted, so this table cannot go on. Run its cell again to resume the game.",
};
const GETTING_READY =
  "Getting ready: the rules are being compiled. This takes a few seconds, the first time only.";

/**
 * @param {string} tone
 * @param {string} text
 * @param {Node[]} more
 */
function notice(tone, text, ...more) {
  const role = tone === "bad" ? "alert" : "status";
  return html("div", { class: "rw-notice", role, "data-tone": tone }, html("p", {}, text), ...more);
}

/** @param {Session} session */
export function createNotices(session) {
  const el = html("div", { class: "rw-notices" });
  /** @type {(type: string, fields: object) => () => void} */
  const asking = (type, fields) => () =>
    session.link.request(type, fields).catch((error) => session.choose(() => {}, error.message));

  return {
    el,
    /** @param {boolean} hasPosition */
    show(hasPosition) {
      const { health } = session;
      const { trouble, offer } = (health !== "dead" && session.latest) || {};
      redraw(el, [health, trouble, offer, hasPosition], () => {
        const notices = [];
        if (!hasPosition && !trouble && health !== "dead")
          notices.push(notice("busy", GETTING_READY));
        else if (HEALTH[health])
          notices.push(notice(health === "dead" ? "bad" : "busy", HEALTH[health]));
        if (trouble) {
          const detail = html(
            "details",
            { hidden: !trouble.detail },
            html("summary", {}, "Traceback"),
            html("pre", { tabindex: 0 }, trouble.detail),
          );
          notices.push(
            notice(
              "bad",
              trouble.title,
              button("Dismiss", asking("Dismiss", { what: "trouble" })),
              detail,
            ),
          );
        }
        if (offer && hasPosition) {
          const text = `Unfinished game: ${[offer.summary, moment(offer.time)].filter(Boolean).join(", ")}.`;
          const resume = button("Resume", asking("Load", { key: offer.key }), {
            "data-slot": "main",
          });
          notices.push(
            notice("plain", text, resume, button("Dismiss", asking("Dismiss", { what: "offer" }))),
          );
        }
        return notices;
      });
    },
  };
}
