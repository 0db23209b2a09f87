// Tells a screen reader each move and each new instruction.

import { html } from "../lib/dom.js";

const KEPT = 12; // a skipped stretch of moves is cut to its last few

export function createAnnouncer() {
  const el = html("div", {
    class: "rw-spoken",
    role: "log",
    "aria-live": "polite",
    "aria-relevant": "additions",
  });
  let instruction = "";

  /** @param {string} text */
  function say(text) {
    el.append(html("p", {}, text));
    while (el.childElementCount > KEPT) el.firstChild?.remove();
  }

  return {
    el,
    say,
    clear: () => el.replaceChildren(),
    /** @param {string} text Said only when it differs from the last. */
    instruct(text) {
      if (text && text !== instruction) say(text);
      instruction = text;
    },
  };
}
