// Measuring an outline, which is made of rings of straight relative steps.

/** @import { Box } from "./boxes.js" */
import { box } from "./boxes.js";

/** @type {(xs: number[], ys: number[]) => Box} */
function around(xs, ys) {
  const [[left, right], [top, bottom]] = [xs, ys].map((values) => [
    values.reduce((a, b) => Math.min(a, b), values[0] ?? 0),
    values.reduce((a, b) => Math.max(a, b), values[0] ?? 0),
  ]);
  return box([(left + right) / 2, (top + bottom) / 2], right - left, bottom - top, 0);
}

/** @param {string} outline */
export function boundsOf(outline) {
  const [xs, ys] = /** @type {number[][]} */ ([[], []]);
  for (const ring of outline.split("M").slice(1)) {
    const at = [0, 0];
    (ring.match(/-?\d*\.?\d+/g) ?? []).forEach((step, index) => {
      at[index % 2] += Number(step);
      (index % 2 ? ys : xs).push(at[index % 2]);
    });
  }
  return around(xs, ys);
}

/** @param {import("../messages.js").Artwork} artwork */
export const boundsByName = ({ territories }) =>
  new Map(Object.entries(territories).map(([name, { outline }]) => [name, boundsOf(outline)]));

/**
 * The largest ring and those near it. A far island would shrink a small picture to specks.
 * @param {string} outline
 */
export function mainlandOf(outline) {
  const rings = (outline.match(/M[^M]*/g) ?? []).map((path) => ({ path, ...boundsOf(path) }));
  const [main] = [...rings].sort((a, b) => b.width * b.height - a.width * a.height);
  const isNear = (/** @type {Box} */ { x, y }) =>
    Math.hypot(x - main.x, y - main.y) < 2 * Math.hypot(main.width, main.height) + 1;
  return rings
    .filter(isNear)
    .map(({ path }) => path)
    .join("");
}
