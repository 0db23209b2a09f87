// The game timer. The kernel keeps the time, and this ticks between its messages.

import { html, setText } from "../lib/dom.js";
import { clockTime } from "../text/words.js";

/**
 * @param {AbortSignal} signal
 * @param {() => boolean} isRunning
 */
export function createClock(signal, isRunning) {
  const el = html("b", { class: "rw-clock", role: "timer", "aria-label": "Game time" });
  let startedAt = Date.now();
  const tick = () => setText(el, clockTime((Date.now() - startedAt) / 1000));
  const timer = setInterval(() => isRunning() && tick(), 250);
  signal.addEventListener("abort", () => clearInterval(timer));
  return {
    el,
    /** @param {number} seconds */
    set(seconds) {
      startedAt = Date.now() - 1000 * seconds;
      tick();
    },
  };
}
