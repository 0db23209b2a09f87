// A map in small, with a color for each continent.

/** @import { Artwork, Thumbnail } from "../messages.js" */
import { RIM_COLORS } from "../board/atlas.js";
import { svg } from "../lib/dom.js";
import { count } from "../text/words.js";

/** @param {Thumbnail} thumbnail */
export function drawThumbnail({ size, lands, routes }) {
  const paths = lands.map((d, index) => {
    const path = svg("path", { d });
    if (index < lands.length - 1) path.style.fill = `var(--rim-${index % RIM_COLORS})`;
    return path;
  });
  const attributes = { class: "rw-thumbnail", viewBox: `0 0 ${size.join(" ")}` };
  const lines = svg("path", { class: "rw-thumbnail-routes", d: routes });
  return svg("svg", { ...attributes, "aria-hidden": "true" }, lines, ...paths);
}

/**
 * For a map that the page already has.
 * @param {Artwork} artwork
 * @returns {Thumbnail}
 */
export function thumbnailOf({ size, territories, continents, routes }) {
  const groups = Object.values(continents).map((coast) => coast.territories);
  const inContinents = new Set(groups.flat());
  groups.push(Object.keys(territories).filter((name) => !inContinents.has(name)));
  const curves = routes.flatMap((route) => route.curves);
  return {
    size,
    lands: groups.map((names) => names.map((name) => territories[name].outline).join("")),
    routes: curves.map(([start, bend, end]) => `M${start}Q${bend} ${end}`).join(""),
  };
}

/** @param {string | undefined} name */
export const mapName = (name) => name || "Custom map";

/** @type {(territories: number, continents: number) => string} */
export const mapSize = (territories, continents) =>
  `${count(territories, "territory", "territories")}, ${count(continents, "continent", "continents")}`;
