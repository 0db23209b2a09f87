// The seats' names, and how a game has ended.

/** @import { Position } from "../messages.js" */

export const NEUTRAL = -1;

/** @param {string} name */
export function possessive(name) {
  return name === "You" ? "Your" : `${name}'s`;
}

/** @param {Position} position */
export function isOver({ winner, stalemate }) {
  return winner !== null || Boolean(stalemate);
}

/**
 * How a game that is over has ended.
 * @param {Position} position
 */
export function ending(position) {
  return position.winner === null ? "Stalemate" : `${nameOf(position, position.winner)} won`;
}

/**
 * @param {Position} position
 * @param {number} seat
 */
export function nameOf(position, seat) {
  return seat === NEUTRAL ? "Neutral" : position.seats[seat].name;
}
