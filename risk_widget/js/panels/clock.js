// The game's time, or what is left of a timed turn. It ticks between the kernel's messages.

import { html, set, setText } from "../lib/dom.js";
import { clockTime, timeLeft } from "../text/words.js";

const URGENT = 15; // seconds

/**
 * @param {AbortSignal} signal
 * @param {() => boolean} isRunning
 * @param {() => number | null | undefined} secondsLeft Null in a timed game while no timer runs.
 */
export function createClock(signal, isRunning, secondsLeft) {
  const el = html("b", { class: "rw-clock", role: "timer" });
  let startedAt = Date.now();

  function tick() {
    const left = secondsLeft();
    const isTimed = left !== undefined;
    const label = isTimed ? "Time left for the turn" : "Game time";
    set(el, { "aria-label": label, title: label, "data-urgent": (left ?? URGENT) < URGENT });
    if (isTimed) setText(el, left === null ? "" : timeLeft(left));
    else setText(el, clockTime((Date.now() - startedAt) / 1000));
  }

  const timer = setInterval(() => (isRunning() || secondsLeft() !== undefined) && tick(), 250);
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
