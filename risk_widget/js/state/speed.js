// How long each kind of move stays on the board.

/** @import { Move } from "../messages.js" */

const MILLISECONDS = {
  place: 550,
  scatter: 600,
  trade: 1000,
  attack: 850,
  occupy: 300,
  fortify: 750,
};

/** @type {Record<string, number>} */
export const SPEEDS = { slow: 2, normal: 1, fast: 0.35, instant: 0 };

/**
 * @param {Move | null} move
 * @param {string} speed
 */
export function displayTime(move, speed) {
  return move ? MILLISECONDS[move.kind] * SPEEDS[speed] : 0;
}
