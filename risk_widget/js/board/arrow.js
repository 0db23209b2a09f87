// The curved arrow from a source to its target.

/** @import { Artwork } from "../messages.js" */
/** @import { Point } from "../types.js" */
import { svg } from "../lib/dom.js";
import { box, costOfCovering, obstacles } from "./boxes.js";

const CLEARANCE = 18; // from a marker's center
const HEAD = 13;
const STEPS = 12; // at least
const LONG = 300; // a longer arrow bows no further, or it would leave the map
const BOWS = [0.4, -0.4, 0.8, -0.8]; // the one that covers the least is drawn

/**
 * The arrow's center lines: two for neighbors on opposite edges of the map.
 * @param {Artwork} artwork
 * @param {string} from
 * @param {string} to
 * @param {number} [side] Multiplies the usual bow. With -1, it bows the other way.
 * @returns {Point[][]}
 */
export function arrowLines(artwork, from, to, side = 1) {
  const [start, end] = [from, to].map((name) => artwork.territories[name].marker);
  const split = artwork.routes.find(
    ({ ends, curves }) => curves.length > 1 && ends.includes(from) && ends.includes(to),
  );
  if (split) {
    const edges = split.curves.map((points) => points[2]);
    const [exit, entrance] = split.ends[0] === from ? edges : edges.reverse();
    return [curve(start, beyond(start, exit), 0), curve(beyond(end, entrance), end, 0)];
  }
  const taken = obstacles(artwork);
  const flatter = Math.min(1, LONG / Math.hypot(end[0] - start[0], end[1] - start[1]));
  const lines = BOWS.map((bow) => curve(start, end, flatter * bow));
  const costs = lines.map((line, preference) =>
    line.reduce((sum, point) => sum + costOfCovering(box(point, 7, 7, 0), taken), 10 * preference),
  );
  return [curve(start, end, side * flatter * BOWS[costs.indexOf(Math.min(...costs))])];
}

/** Far enough past a point for an arrow to stop at it. @type {(from: Point, point: Point) => Point} */
function beyond([x0, y0], [x1, y1]) {
  const share = CLEARANCE / (Math.hypot(x1 - x0, y1 - y0) || 1);
  return [x1 + share * (x1 - x0), y1 + share * (y1 - y0)];
}

/**
 * @param {Point} start
 * @param {Point} end
 * @param {number} bow
 * @returns {Point[]}
 */
export function curve([x0, y0], [x1, y1], bow) {
  const [dx, dy] = [x1 - x0, y1 - y0];
  const gap = Math.min(CLEARANCE / Math.hypot(dx, dy, bow * dx, bow * dy), 0.34);
  const steps = Math.max(STEPS, Math.round(Math.hypot(dx, dy) / HEAD));
  return Array.from({ length: steps + 1 }, (_, step) => {
    const t = gap + ((1 - 2 * gap) * step) / steps;
    const aside = bow * t * (1 - t);
    return [x0 + dx * t - dy * aside, y0 + dy * t + dx * aside];
  });
}

/**
 * A shaft that widens toward its head.
 * @param {Point[]} line
 * @param {string} [kind] For the stylesheet.
 */
export function drawArrow(line, kind) {
  const tip = line[line.length - 1];
  const neckIndex = line.findLastIndex(([x, y]) => Math.hypot(tip[0] - x, tip[1] - y) >= HEAD);
  const shaft = line.slice(0, Math.max(neckIndex, 1) + 1);
  /**
   * @param {number} index
   * @param {number} offset
   */
  function beside(index, offset) {
    const [[x, y], ahead] = [line[index], line[index + 1]];
    const angle = Math.atan2(ahead[1] - y, ahead[0] - x);
    return [x - offset * Math.sin(angle), y + offset * Math.cos(angle)];
  }
  const edge = (/** @type {number} */ side) => [
    ...shaft.map((_, index) => beside(index, side * (1 + (2.2 * index) / shaft.length))),
    beside(shaft.length - 1, side * 7.5),
  ];
  const points = [...edge(1), tip, ...edge(-1).reverse()];
  return svg("polygon", { class: "rw-arrow", "data-kind": kind, points: points.join(" ") });
}
