// A move that has been made, as a heading.

/** @import { Move, Position } from "../messages.js" */
import { nameOf } from "./seats.js";
import { count } from "./words.js";

/** @typedef {string[]} Heading Plain and bold parts by turns, starting with a plain one. */

/**
 * @param {Move} move
 * @param {Position} position
 * @returns {Heading}
 */
export function moveHeading({ kind, seat, source, target, armies = 0, roll }, position) {
  const name = nameOf(position, seat);
  target ??= "a territory in the fog";
  switch (kind) {
    case "attack":
      return ["", source ?? name, roll?.conquered ? " took " : " attacked ", target];
    case "claim":
      return [`${name} claimed `, target];
    case "place":
      return [`${name} placed `, count(armies), " in ", target];
    case "scatter":
      return [`${name} placed all the remaining armies`];
    case "trade":
      return [`${name} traded a set for `, count(armies)];
    default:
      return [`${name} moved `, count(armies), " to ", target];
  }
}
