// The units' silhouettes. The three new ones are the pieces on Risk's cards.

/** @import { Unit, Units } from "./types.js" */
import { html, svg } from "../lib/dom.js";
import { SYMBOLS } from "../panels/cards.js";
import { count } from "../text/words.js";

const WHEEL = "M-4.7 4.5a4.7 4.7 0 1 0 9.4 0a4.7 4.7 0 1 0-9.4 0z";
/** @type {Map<string, string[]>} */
const SHAPES = new Map([
  [
    "infantry",
    [
      "M-6.5-3.5C-6.5-11.5 6.5-11.5 6.5-3.5L8.3-2.2H-8.3z",
      "M-3.8-1.2h7.6a3.8 4.2 0 0 1-7.6 0z",
      "M-9 10C-9 5-5 4.2-3 3.6L0 6.2 3 3.6C5 4.2 9 5 9 10z",
    ],
  ],
  ["trooper", [SYMBOLS.infantry]],
  ["cavalry", [SYMBOLS.cavalry]],
  ["artillery", [SYMBOLS.artillery, WHEEL]],
  [
    "armor",
    [
      "M-6-1-4.8-5.5h6.3l1 1.3H11v1.6H3.2L3.6-1z",
      "M-9-0.2H7L10 2.4H-10.5z",
      "M-10.5 3.2h20.5Q9.5 7.5 6 7.5H-6.5Q-10 7.5-10.5 3.2z",
    ],
  ],
  [
    "fighter",
    [
      "M0-10Q1.7-9 1.7-4L10-1.5V1.5L1.4 1.8 1 6.5 4.2 8v1.7L0 9.2-4.2 9.7V8L-1 6.5-1.4 1.8-10 1.5V-1.5L-1.7-4Q-1.7-9 0-10z",
    ],
  ],
  [
    "bomber",
    [
      "M0-10Q2-9.5 2-4.5L11-2V0.8L1.8 0.8 1.2 6.2 6 7v2.5H-6V7L-1.2 6.2-1.8.8-11 .8V-2L-2-4.5Q-2-9.5 0-10z",
      "M3.4-7h1.8v5H3.4zM6.8-6h1.8v5H6.8zM-5.2-7h1.8v5h-1.8zM-8.6-6h1.8v5h-1.8z",
    ],
  ],
  [
    "aa_gun",
    [
      "M-3 1 4.5-10l1.4 1L-1.5 2zM-.2 2.8 7.3-8.2l1.4 1L1.3 3.8z",
      "M-5.5 6V3a4.5 4.5 0 0 1 9 0v3z",
      "M-9 10-6 6.8H4L7 10z",
    ],
  ],
  [
    "transport",
    [
      "M-11 1H11L8 6.5H-9.5z",
      "M-9-4h4V.3h-4zM-8-7h1.8v3H-8zM-3.5-2.2h4.5V.3h-4.5zM2-2.2h4.5V.3H2z",
    ],
  ],
  [
    "battleship",
    [
      "M-11 2.5H11L8.5 6.5H-10z",
      "M-3.5 1.8V-2h1.2v-3h1.4v-4h1v4h1.4v3h1.5v3.8zM4 1.8V-.3h2.5L10.5-2l.3.9L7.5.4v1.4zM-4.5 1.8V-.3H-7L-10.5-2l-.3.9L-8 .4v1.4z",
    ],
  ],
  [
    "submarine",
    [
      "M-11 3.5Q-11 1-7 1H6Q11 1.5 11 3.5T6 6H-7Q-11 6-11 3.5z",
      "M-3 .3-2-3.5h1.5V-7h3v1H.6v2.5H3L3.6.3z",
    ],
  ],
  [
    "carrier",
    ["M-11-.5H11V1.3H-11zM-9.5 2H9.5L7.5 6.5H-8z", "M2.5-1.2V-4.5h1.3V-8h1v3.5h1.7v3.3z"],
  ],
  ["industrial_complex", ["M-10 8V-2l5.5 3.3V-2L1 1.3V-2l4 2.4V-9h3.5L10 8z"]],
]);
/** Types within a campaign's battle, which look like another. @type {Record<string, string>} */
const VARIANTS = {
  loaded_transport: "transport",
  jet_fighter: "fighter",
  allied_fighter: "fighter",
};

/**
 * A type of the user's own has its first two letters.
 * @param {string} unit
 */
export function unitIcon(unit) {
  const paths = (SHAPES.get(unit) ?? SHAPES.get(VARIANTS[unit]))?.map((d) => svg("path", { d }));
  const letters = svg("text", { y: 5 }, unit.slice(0, 1).toUpperCase() + unit.slice(1, 2));
  const attributes = { class: "rw-unit", viewBox: "-11 -11 22 22", "aria-hidden": "true" };
  return svg("svg", attributes, ...(paths ?? [letters]));
}

/**
 * @param {Units} units
 * @param {Record<string, Unit>} types
 */
export function unitsInWords(units, types) {
  const parts = Object.entries(units).map(([unit, number]) =>
    count(number, types[unit].label, types[unit].plural),
  );
  return parts.join(", ") || "nothing";
}

/**
 * @param {Units} units
 * @param {Record<string, Unit>} types
 * @param {number} seat
 */
export function chips(units, types, seat) {
  return Object.entries(units).map(([unit, number]) => {
    const title = unitsInWords({ [unit]: number }, types);
    const attributes = {
      class: "rw-chip",
      "data-seat": seat,
      title,
      role: "img",
      "aria-label": title,
    };
    return html("span", attributes, unitIcon(unit), String(number));
  });
}
