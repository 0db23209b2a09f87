// The key to the map's rings and lines.

/** @import { Artwork } from "../messages.js" */
/** @import { Box } from "./boxes.js" */
import { html, setText, svg } from "../lib/dom.js";
import { box, obstacles, overlap } from "./boxes.js";
import { fitsPage } from "./layout.js";
import { drawRoute } from "./routes.js";

const CORNER = [180, 100]; // the legend, with the map's buttons above it

/**
 * Whether the legend can go in the lower left corner, and cover nothing.
 * @param {Artwork} artwork
 * @param {Box[]} lands
 */
export function hasFreeCorner(artwork, lands) {
  const { size, routes, credit, backdrop } = artwork;
  if (!fitsPage(size) || credit || backdrop || routes.some((route) => route.one_way)) return false;
  const corner = box([CORNER[0] / 2, size[1] - CORNER[1] / 2], CORNER[0], CORNER[1], 0);
  const bends = routes.flatMap(({ curves }) => curves.map(([, bend]) => box(bend, 2, 2, 0)));
  const pills = Object.values(artwork.continents).map(({ pill }) => box(pill, 30, 17, 0));
  return ![...lands, ...bends, ...pills, ...obstacles(artwork)].some((own) => overlap(own, corner));
}

/** @param {Artwork} artwork */
export function createLegend({ routes, land_borders: landBorders, shelf }) {
  const rings = [html("span"), html("span")];
  /** @type {(key: SVGElement, words: Node | string) => HTMLElement} */
  const row = (key, words) => html("div", {}, svg("svg", { viewBox: "-8 -8 16 16" }, key), words);
  const rows = [
    row(svg("circle", { class: "rw-key-source", r: 5.5 }), rings[0]),
    row(svg("circle", { class: "rw-key-target", r: 5.5, pathLength: 16 }), rings[1]),
  ];
  if (routes.some((route) => !route.one_way)) {
    const words = shelf ? "Sea route" : landBorders.length ? "Route" : "Border";
    rows.push(row(svg("path", { class: "rw-route", d: "M-6 0H7" }), words));
  }
  if (routes.some((route) => route.one_way)) {
    /** @type {import("../messages.js").Route["curves"]} */
    const curves = [
      [
        [-7, 0],
        [0, 0],
        [5, 0],
      ],
    ];
    rows.push(row(drawRoute({ ends: ["", ""], curves, one_way: true }), "One way"));
  }
  return {
    el: html("div", { class: "rw-legend", "aria-hidden": "true" }, ...rows),
    /** @param {[string, string]} meanings */
    show: (meanings) => rings.forEach((ring, index) => setText(ring, meanings[index])),
  };
}
