// A plan on the map: armies to place, battles in their order, and a fortifying move.

/** @import { Artwork } from "../messages.js" */
/** @import { Point, Sketch } from "../types.js" */
import { svg } from "../lib/dom.js";
import { arrowLines, drawArrow } from "./arrow.js";

const FORTIFY_BOW = -2.5; // in bows of the attack's arrow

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
  /**
   * Along a border that is attacked too, the arrow bows the other way.
   * @type {(from: string, to: string) => Point[][]}
   */
  const fortifyLines = (from, to) => {
    const shared = attacks.find((ends) => ends.includes(from) && ends.includes(to));
    if (!shared) return arrowLines(artwork, from, to, level);
    const lines = arrowLines(artwork, ...shared, level * FORTIFY_BOW);
    return shared[0] === from ? lines : lines.map((line) => [...line].reverse());
  };
  /** @type {(lines: Point[][], kind: string) => SVGElement[]} */
  const arrows = (lines, kind) => lines.map((line) => drawArrow(line, kind));
  /** @type {(name: string, side: number) => Point} */
  const beside = (name, side) => {
    const [x, y] = artwork.territories[name].marker;
    return [x + 17 * side, y - 14 * level];
  };
  /** A territory may be attacked from two sides. @param {string} name */
  const stepsOn = (name) => attacks.flatMap(([, to], step) => (to === name ? step + 1 : [])).join();
  const targets = [...new Set(attacks.map(([, to]) => to))];
  return [
    ...attacks.flatMap(([from, to]) => arrows(arrowLines(artwork, from, to, level), "attack")),
    ...fortify.flatMap(([from, to]) => arrows(fortifyLines(from, to), "fortify")),
    ...targets.map((name) => label(beside(name, -0.8), stepsOn(name), "attack")),
    ...places.map(([name, armies]) => label(beside(name, 1), `+${armies}`, "place")),
  ];
}
