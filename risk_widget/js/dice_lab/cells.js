// A grid of colored cells, with a cursor that the pointer and the arrow keys move.

import { html, set, svg } from "../lib/dom.js";

/** @type {Record<string, [number, number]>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/**
 * Where each cell of a row or a column begins, and where the last ends.
 * @param {number[]} sizes
 * @param {number} from
 * @param {number} to
 */
export function edgesOf(sizes, from, to) {
  const total = sizes.reduce((sum, size) => sum + size, 0);
  let sum = 0;
  return [from, ...sizes.map((size) => from + ((sum += size) / total) * (to - from))];
}

/**
 * One outline for each color, since a node for each cell would be slow.
 * @param {number[]} xs
 * @param {number[]} ys
 * @param {(column: number, row: number) => number} colorOf
 */
export function outlines(xs, ys, colorOf) {
  /** @type {Map<number, string>} */
  const paths = new Map();
  for (let row = 0; row < ys.length - 1; row++) {
    for (let first = 0, end = 1; end < xs.length; end++) {
      const color = colorOf(first, row);
      if (end < xs.length - 1 && colorOf(end, row) === color) continue;
      const [left, right, y, next] = [xs[first], xs[end], ys[row], ys[row + 1]].map((n) =>
        n.toFixed(2),
      );
      paths.set(color, `${paths.get(color) ?? ""}M${left} ${y}H${right}V${next}H${left}z`);
      first = end;
    }
  }
  return [...paths];
}

/**
 * @param {string} name
 * @param {string} viewBox
 * @param {(column: number, row: number, isPressed: boolean) => void} onPoint
 */
export function createCells(name, viewBox, onPoint) {
  const [layer, cursor] = [svg("g"), svg("rect", { class: "rw-cursor" })];
  const picture = svg("svg", { class: "rw-figure", viewBox, "aria-hidden": "true" }, layer, cursor);
  const attributes = {
    class: "rw-cells",
    tabindex: 0,
    role: "application",
    "aria-label": `${name}. Use the arrow keys.`,
  };
  const el = html("div", attributes, picture);
  let [xs, ys, at] = [[0], [0], [0, 0]];

  /** @param {PointerEvent} event */
  function point(event) {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(
      picture.getScreenCTM()?.inverse(),
    );
    const [column, row] = [
      xs.findIndex((edge) => edge > x) - 1,
      ys.findIndex((edge) => edge < y) - 1,
    ];
    if (column >= 0 && row >= 0) onPoint(column, row, event.buttons === 1);
  }

  el.addEventListener("pointerdown", point);
  el.addEventListener("pointermove", point);
  el.addEventListener("keydown", (event) => {
    if (!(event.key in STEPS)) return;
    event.preventDefault();
    const [column, row] = [xs, ys].map((edges, axis) =>
      Math.max(
        0,
        Math.min(edges.length - 2, at[axis] + STEPS[event.key][axis] * (event.shiftKey ? 6 : 1)),
      ),
    );
    onPoint(column, row, true);
  });

  return {
    el,
    /** Rows run upward. @type {(across: number[], up: number[], parts: SVGElement[]) => void} */
    draw(across, up, parts) {
      [xs, ys] = [across, up];
      layer.replaceChildren(...parts);
    },
    /** @type {(column: number, row: number) => void} */
    moveCursor(column, row) {
      at = [column, row];
      const [width, height] = [xs[column + 1] - xs[column], ys[row] - ys[row + 1]];
      set(cursor, { x: xs[column] - 1, y: ys[row + 1] - 1, width: width + 2, height: height + 2 });
    },
  };
}
