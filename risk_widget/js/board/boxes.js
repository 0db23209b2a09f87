// The room that markers and names take, for what has to find a place among them.

/** @import { Artwork } from "../messages.js" */
/** @import { Point } from "../types.js" */

/** @typedef {{x: number, y: number, width: number, height: number, weight: number}} Box */

/**
 * @param {Point} center
 * @param {number} width
 * @param {number} height
 * @param {number} weight How bad it is to cover.
 * @returns {Box}
 */
export function box([x, y], width, height, weight) {
  return { x, y, width, height, weight };
}

/**
 * @param {Box} a
 * @param {Box} b
 */
export function overlap(a, b) {
  const across = (a.width + b.width) / 2 - Math.abs(a.x - b.x);
  const down = (a.height + b.height) / 2 - Math.abs(a.y - b.y);
  return (
    Math.max(0, Math.min(across, a.width, b.width)) *
    Math.max(0, Math.min(down, a.height, b.height))
  );
}

/** Those of East Asia count nearly double. @param {string} line */
export function lettersIn(line) {
  return [...line].reduce((sum, letter) => sum + (letter >= "\u2e80" ? 1.85 : 1), 0);
}

/** @type {(at: Point, lines: string[], kind: "name" | "title") => Box[]} */
export function textBoxes([x, y], lines, kind) {
  const [letter, height, leading] = kind === "name" ? [5.6, 10, 11] : [10, 12, 14];
  return lines.map((line, row) =>
    box([x, y - 4 + leading * row], letter * lettersIn(line), height, 1),
  );
}

/** @type {WeakMap<Artwork, Box[]>} */
const obstaclesOf = new WeakMap();

/** @param {Artwork} artwork */
export function obstacles(artwork) {
  const boxes = obstaclesOf.get(artwork) ?? [
    ...Object.values(artwork.territories).flatMap(({ marker, label, lines }) => [
      box(marker, 30, 30, 6),
      ...textBoxes(label, lines, "name"),
    ]),
    ...Object.values(artwork.continents).flatMap(({ label, lines }) =>
      textBoxes(label, lines, "title"),
    ),
  ];
  obstaclesOf.set(artwork, boxes);
  return boxes;
}

/**
 * @param {Box} spot
 * @param {Box[]} taken
 */
export function costOfCovering(spot, taken) {
  return taken.reduce((sum, other) => sum + other.weight * overlap(spot, other), 0);
}
