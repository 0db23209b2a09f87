// The arrows of a turn's moves, on a map that wraps from east to west.

/** @import { Point } from "../types.js" */
import { svg } from "../lib/dom.js";

const [HEAD, MARKER] = [16, [56, 27]]; // in the drawing's units: half of a marker, across and down
const [BEND, MOST_GAP] = [0.12, 0.42]; // shares of an arrow's length

/**
 * One stretch, or one at each edge of the map if the shorter way is across it.
 * @type {(from: Point, to: Point, width: number) => [Point, Point][]}
 */
export function stretches(from, to, width) {
  const shift = width * Math.round((to[0] - from[0]) / width);
  if (!shift) return [[from, to]];
  return [
    [from, [to[0] - shift, to[1]]],
    [[from[0] + shift, from[1]], to],
  ];
}

/** @type {(ends: [Point, Point], isFire: boolean) => SVGElement} */
export function drawArrow([[x0, y0], [x1, y1]], isFire) {
  const bend = [(x0 + x1) / 2 + BEND * (y1 - y0), (y0 + y1) / 2 - BEND * (x1 - x0)];
  /** So far from an end toward the bend, and then aside. @type {(x: number, y: number, far: number, aside?: number) => string} */
  const back = (x, y, far, aside = 0) => {
    const length = Math.hypot(bend[0] - x, bend[1] - y);
    const [dx, dy] = [(bend[0] - x) / length, (bend[1] - y) / length];
    return `${(x + far * dx - aside * dy).toFixed(1)} ${(y + far * dy + aside * dx).toFixed(1)}`;
  };
  const [across, down] = [x1 - bend[0], y1 - bend[1]].map(Math.abs);
  const toEdge = Math.hypot(across, down) * Math.min(MARKER[0] / across, MARKER[1] / down);
  const gap = Math.min(toEdge, MOST_GAP * Math.hypot(x1 - x0, y1 - y0));
  const line = `M${back(x0, y0, HEAD / 2)}Q${bend.join(" ")} ${back(x1, y1, gap + HEAD / 2)}`;
  const barbs = [1, -1].map((side) => back(x1, y1, gap + HEAD, (side * HEAD) / 2));
  return svg(
    "g",
    { class: "rw-thrust", "data-fire": isFire },
    svg("path", { class: "rw-thrust-halo", d: line }),
    svg("path", { class: "rw-thrust-line", d: line }),
    svg("path", { class: "rw-thrust-head", d: `M${back(x1, y1, gap)}L${barbs.join("L")}z` }),
  );
}
