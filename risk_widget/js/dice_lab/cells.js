// A grid of colored cells, with a cursor that the pointer and the arrow keys move.

import { label } from "../components/charts.js";
import { html, set, svg } from "../lib/dom.js";
import { sum } from "../text/words.js";

/** @type {Record<string, [number, number]>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/**
 * Where each cell of a row or a column begins, and where the last ends.
 * @param {number[]} sizes
 * @param {number} from
 * @param {number} to
 */
export function edgesOf(sizes, from, to) {
  const scale = (to - from) / sum(sizes);
  let edge = from;
  return [from, ...sizes.map((size) => (edge += size * scale))];
}

/**
 * A color from the defense's, at a share of 0, to the attack's, at 1.
 * @param {number} share
 * @param {"srgb" | "oklab"} space
 * @param {string} middle The theme's name for the color halfway.
 */
export function shade(share, space, middle) {
  const side = share > 0.5 ? "attack" : "defense";
  return `color-mix(in ${space}, var(--${side}) ${100 * Math.abs(2 * share - 1)}%, var(--${middle}))`;
}

/**
 * One outline for each color, since a node for each cell would be slow.
 * @param {number[]} xs
 * @param {number[]} ys
 * @param {(column: number, row: number) => string} colorOf
 */
export function shadedAreas(xs, ys, colorOf) {
  /** @type {Map<string, string>} */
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
  return [...paths].map(([color, d]) => {
    const area = svg("path", { d, class: "rw-area" });
    area.style.fill = color;
    return area;
  });
}

/**
 * @param {[text: number | string, x: number, ...unknown[]][]} across
 * @param {[text: number | string, y: number, ...unknown[]][]} up
 * @param {[left: number, right: number, floor: number]} box
 * @param {[across: string, up: string]} names
 */
export function axes(across, up, [left, right, floor], names) {
  const side = label(0, 0, names[1]);
  set(side, { transform: `translate(10 ${floor / 2}) rotate(-90)` });
  return [
    ...across.map(([text, x]) => label(x, floor + 13, String(text))),
    ...up.map(([text, y]) => label(left - 5, y + 3.5, String(text), "end")),
    label((left + right) / 2, floor + 29, names[0]),
    side,
  ];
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
    const column = xs.findIndex((edge) => edge > x) - 1;
    const row = ys.findIndex((edge) => edge < y) - 1;
    if (column >= 0 && row >= 0) onPoint(column, row, event.buttons === 1);
  }

  el.addEventListener("pointerdown", point);
  el.addEventListener("pointermove", point);
  el.addEventListener("keydown", (event) => {
    if (!(event.key in STEPS)) return;
    event.preventDefault();
    const stride = event.shiftKey ? 6 : 1;
    const [column, row] = [xs, ys].map((edges, axis) =>
      Math.max(0, Math.min(edges.length - 2, at[axis] + STEPS[event.key][axis] * stride)),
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
