// Each seat has a shape as well as a color, since some colors converge for some eyes.

import { html, svg } from "../lib/dom.js";

const SHAPES = [
  "M-10.5 0a10.5 10.5 0 1 0 21 0a10.5 10.5 0 1 0-21 0z",
  "M-6.5-9.5h13q3 0 3 3v13q0 3-3 3h-13q-3 0-3-3v-13q0-3 3-3z",
  "M0-11.3 9.8-5.6v11.2L0 11.3-9.8 5.6V-5.6z",
  "M-9.8-9.3h19.6V2Q9.8 8 0 11.8Q-9.8 8-9.8 2z",
  "M-2.5-11.2q2.5-2.5 5 0l8.7 8.7q2.5 2.5 0 5l-8.7 8.7q-2.5 2.5-5 0l-8.7-8.7q-2.5-2.5 0-5z",
  "M0-11.8 11.2-3.4 7 9.8H-7L-11.2-3.4z",
  "M-10 10V-1a10 10 0 0 1 20 0v11z",
  "M0 11.5C-15 1-11.5-10.5-4.5-10.5Q-1.5-10.5 0-8Q1.5-10.5 4.5-10.5C11.5-10.5 15 1 0 11.5z",
  "M-4.3-10.3h8.6l6 6v8.6l-6 6h-8.6l-6-6v-8.6z",
];

/** @param {number} seat */
export function shapeOf(seat) {
  return SHAPES.at(seat);
}

/** @param {number} seat */
export function badge(seat) {
  const attributes = { class: "rw-badge", viewBox: "-13 -13 26 26", "aria-hidden": "true" };
  return svg("svg", { ...attributes, "data-seat": seat }, svg("path", { d: shapeOf(seat) }));
}

/**
 * @param {number} seat
 * @param {string} name
 * @param {"span" | "b"} [tag]
 */
export function seatLabel(seat, name, tag = "span") {
  return html(tag, { class: "rw-who" }, badge(seat), html("span", { title: name }, name));
}
