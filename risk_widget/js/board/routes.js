// Sea routes, and the arrows of one-way borders.

/** @import { Route } from "../messages.js" */
import { svg } from "../lib/dom.js";

/** @param {Route} route */
export function drawRoute({ curves, one_way: isOneWay }) {
  const d = curves.map(([start, bend, end]) => `M${start}Q${bend} ${end}`).join("");
  // Of two curves, each starts from its own territory.
  const [start, bend, end] = curves.length > 1 ? [...curves[1]].reverse() : curves[0];
  if (!isOneWay) {
    const ports = [curves[0][0], end].map(([cx, cy]) =>
      svg("circle", { class: "rw-port", cx, cy, r: 2.1 }),
    );
    return svg("g", {}, svg("path", { class: "rw-route", d }), ...ports);
  }
  const [x, y] = bend.join() === end.join() ? start : bend;
  const degrees = (Math.atan2(end[1] - y, end[0] - x) * 180) / Math.PI;
  return svg(
    "g",
    { class: "rw-one-way" },
    svg("path", { class: "rw-one-way-back", d }),
    svg("path", { class: "rw-one-way-line", d }),
    svg(
      "g",
      { transform: `translate(${end}) rotate(${degrees})` },
      svg("path", { class: "rw-one-way-head", d: "M2.5 0-7.5 4.6-5.5 0-7.5-4.6z" }),
    ),
  );
}
