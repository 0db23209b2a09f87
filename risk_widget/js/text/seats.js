// The seats' names, and how a game has ended.

/** @import { Position } from "../messages.js" */

import { count, listed } from "./words.js";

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
  const names = winners(position).map((seat) => nameOf(position, seat));
  return names.length ? `${listed(names)} won` : "Stalemate";
}

/** Seats go to the teams in turn. @type {(position: Position, seat: number) => number[]} */
export function teamOf({ rules, seats }, seat) {
  const sides = rules.teams ?? seats.length;
  return seats.map((_, each) => each).filter((each) => each % sides === seat % sides);
}

/** @param {Position} position */
export function winners(position) {
  return position.winner === null ? [] : teamOf(position, position.winner);
}

/** @type {(position: Position, seat: number) => boolean} */
export function isEliminated({ seats }, seat) {
  return seats[seat].is_out ?? !seats[seat].territories;
}

/**
 * Why a territory shows no owner, if it does not.
 * @type {(position: Position, name: string) => "fog" | "frozen" | "empty" | null}
 */
export function blankOf({ owner, armies, frozen }, name) {
  if (owner[name] !== null) return null;
  return armies[name] === null ? "fog" : frozen?.includes(name) ? "frozen" : "empty";
}

/**
 * A territory's owner and armies, and whether it is a capital.
 * @type {(position: Position, name: string) => string[]}
 */
export function factsOf(position, name) {
  const [blank, founder] = [blankOf(position, name), position.capitals?.[name]];
  const facts = blank
    ? [{ fog: "hidden by fog", frozen: "frozen", empty: "unclaimed" }[blank]]
    : [nameOf(position, position.owner[name]), count(position.armies[name] ?? 0)];
  if (typeof founder !== "number") return facts;
  return [...facts, `${possessive(nameOf(position, founder))} capital`];
}

/**
 * @param {Position} position
 * @param {number | null} seat Null for an owner whom fog hides.
 */
export function nameOf(position, seat) {
  if (seat === null) return "Unseen";
  return seat === NEUTRAL ? "Neutral" : position.seats[seat].name;
}
