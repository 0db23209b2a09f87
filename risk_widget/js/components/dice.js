// A roll, with a cross on the die that lost each pair.

/** @import { Position, Roll } from "../messages.js" */
import { div, html, redraw, set, svg } from "../lib/dom.js";
import { NEUTRAL, nameOf } from "../text/seats.js";

// Pips by face, as places on a three by three grid.
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/**
 * @param {number | null} face Null for a die that has not been rolled.
 * @param {number | null} seat Null in the fog.
 * @param {"won" | "lost" | "unused"} fate
 */
export function die(face, seat, fate) {
  const text = String(face ?? "?");
  const figure = svg(
    "text",
    { x: 17, y: 23.5, textLength: text.length > 2 && 28, lengthAdjust: "spacingAndGlyphs" },
    text,
  );
  const pips = (PIPS[face ?? 0] ?? []).map((place) =>
    svg("circle", { cx: 9 + 8 * (place % 3), cy: 8.4 + 8 * Math.floor(place / 3), r: 2.9 }),
  );
  const cross = svg(
    "g",
    { class: "rw-cross" },
    svg("circle", { cx: 31, cy: 3, r: 6 }),
    svg("path", { d: "m29 1 4 4m0-4-4 4" }),
  );
  return svg(
    "svg",
    {
      class: "rw-die",
      viewBox: "0 0 34 34",
      "data-seat": seat ?? NEUTRAL,
      "data-fate": fate,
      "aria-hidden": "true",
    },
    svg(
      "g",
      { class: "rw-cube" },
      svg("rect", { width: 34, height: 34, rx: 7.5 }),
      ...(pips.length ? pips : [figure]),
    ),
    ...(fate === "lost" ? [cross] : []),
  );
}

/**
 * @param {Roll} roll
 * @param {Position} position
 */
export function rollInWords(roll, position) {
  const [attacker, defender] = [nameOf(position, roll.attacker), nameOf(position, roll.defender)];
  const losses = `${attacker} lost ${roll.lost}, ${defender} lost ${roll.beaten}.`;
  if (!roll.attack.length) return `Balanced blitz: ${losses}`;
  return (
    `${roll.rolls > 1 ? `Last of ${roll.rolls} rolls: ` : ""}` +
    `${roll.attack.join(", ")} against ${roll.defense.join(", ")}. ${losses}`
  );
}

/** @param {Pick<Roll, "attack" | "defense" | "won" | "attacker" | "defender">} roll */
export function drawDice(roll) {
  /** @type {(faces: number[], seat: number | null, attacks: boolean) => SVGElement[]} */
  const side = (faces, seat, attacks) =>
    faces.map((face, pair) => {
      if (pair >= roll.won.length) return die(face, seat, "unused");
      return die(face, seat, roll.won[pair] === attacks ? "won" : "lost");
    });
  return [
    ...side(roll.attack, roll.attacker, true),
    html("em", {}, "vs"),
    ...side(roll.defense, roll.defender, false),
  ];
}

/**
 * @param {Roll} roll
 * @param {Position} position
 */
function drawRoll(roll, position) {
  /** @type {(seat: number | null, armies: number) => HTMLElement} */
  const loss = (seat, armies) =>
    html(
      "div",
      {},
      html("span", {}, `${nameOf(position, seat)} `),
      html("b", {}, armies ? `−${armies}` : "0"),
    );
  return [
    ...(roll.attack.length ? drawDice(roll) : [html("b", {}, "Balanced blitz")]),
    html("small", {}, roll.rolls > 1 && roll.attack.length ? `${roll.rolls} rolls` : ""),
    div("rw-losses", loss(roll.attacker, roll.lost), loss(roll.defender, roll.beaten)),
  ];
}

export function createDice() {
  const el = html("div", { class: "rw-dice", role: "img" });
  return {
    el,
    /**
     * @param {Roll} roll
     * @param {Position} position
     * @param {unknown} occasion A new one makes the dice tumble, even with the same faces.
     */
    show(roll, position, occasion) {
      set(el, { "aria-label": rollInWords(roll, position) });
      redraw(el, [roll, occasion], () => drawRoll(roll, position));
    },
    /**
     * The dice that are about to be rolled.
     * @param {number} dice
     * @param {number} seat
     */
    showWaiting(dice, seat) {
      set(el, { "aria-label": "Not rolled yet" });
      redraw(el, [dice, seat], () => Array.from({ length: dice }, () => die(null, seat, "unused")));
    },
  };
}
