// What is drawn on top of a position.

/** @import { Move } from "../messages.js" */

/**
 * @typedef {object} Marks
 * @property {string[]} sources Get a blue ring.
 * @property {Record<string, number | null>} targets Get a dashed ring, and any chance to win.
 * @property {string | null} from
 * @property {string | null} to
 * @property {[string, string]} legend What the two rings mean now.
 */

/** @type {Marks} */
export const NO_MARKS = {
  sources: [],
  targets: Object.create(null),
  from: null,
  to: null,
  legend: ["Can act from", "Legal destination"],
};

/**
 * The marks that show a move which has been made.
 * @param {Move | null} move
 * @returns {Marks}
 */
export function marksOfMove(move) {
  return move?.source && move.target
    ? { ...NO_MARKS, from: move.source, to: move.target }
    : NO_MARKS;
}
