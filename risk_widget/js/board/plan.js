// A plan on the map: armies to place, battles in their order, and a fortifying move.

/** @import { Artwork, Point, Sketch } from "../types.js" */
import { set, svg } from "../lib/dom.js";
import { arrowLines, drawArrow } from "./arrow.js";

/**
 * @param {Point} at
 * @param {string} text
 * @param {string} kind
 */
function label([x, y], text, kind) {
  const width = Math.max(15, 7 * text.length + 7);
  return svg(
    "g",
    { class: "rw-plan-label", "data-kind": kind, transform: `translate(${x} ${y})` },
    svg("rect", { x: -width / 2, y: -7.5, width, height: 15, rx: 7.5 }),
    svg("text", { y: 4 }, text),
  );
}

/**
 * @param {Artwork} artwork
 * @param {Sketch} plan
 * @param {1 | -1} [level] Whether labels go above the markers or below, so that two plans fit.
 */
export function drawPlan(artwork, { places, attacks, fortify }, level = 1) {
  /** @type {(from: string, to: string, kind: string) => SVGElement[]} */
  const arrows = (from, to, kind) =>
    arrowLines(artwork, from, to, level).map((line) => {
      const arrow = drawArrow(line);
      set(arrow, { "data-kind": kind });
      return arrow;
    });
  /** @type {(name: string, side: number) => Point} */
  const beside = (name, side) => {
    const [x, y] = artwork.territories[name].marker;
    return [x + 17 * side, y - 14 * level];
  };
  return [
    ...fortify.flatMap(([from, to]) => arrows(from, to, "fortify")),
    ...attacks.flatMap(([from, to]) => arrows(from, to, "attack")),
    ...attacks.map(([, to], step) => label(beside(to, -0.8), String(step + 1), "attack")),
    ...places.map(([name, armies]) => label(beside(name, 1), `+${armies}`, "place")),
  ];
}
