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

/** @param {Artwork} artwork */
export function obstacles({ territories, continents }) {
  return [
    ...Object.values(territories).flatMap(({ marker, label, lines }) => [
      box(marker, 30, 30, 6),
      ...lines.map((line, row) =>
        box([label[0], label[1] - 4 + 11 * row], 5.6 * line.length, 10, 1),
      ),
    ]),
    ...Object.values(continents).flatMap(({ label, lines }) =>
      lines.map((line, row) => box([label[0], label[1] - 4 + 14 * row], 10 * line.length, 12, 1)),
    ),
  ];
}

/**
 * @param {Box} spot
 * @param {Box[]} taken
 */
export function costOfCovering(spot, taken) {
  return taken.reduce((sum, other) => sum + other.weight * overlap(spot, other), 0);
}
