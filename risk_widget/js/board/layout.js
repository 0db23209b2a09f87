// What keeps its size while the land shrinks, and what gives way when there is no room for it.
//
// Markers, names, tags and arrows are laid out in units of their own, in which a marker is always
// 24 across. `boost` is how many of the drawing's units make one of them.

/** @import { Artwork } from "../messages.js" */
/** @import { Point } from "../types.js" */
/** @import { Box } from "./boxes.js" */
import { box, overlap, textBoxes } from "./boxes.js";
import { clamp } from "./camera.js";

/** @typedef {Artwork & {hiddenPills: Set<string>}} Layout */

export const READABLE = 0.82; // the least scale of markers and names
const [LEAST_AS_DRAWN, LARGE] = [0.55, 1.2];
const PAGE = [1000, 600];
const NEAR = 45; // a name this near its marker stays with it
const MARKER = 22;
const FAR = 1.5; // the boost beyond which a name needs clear room of its own

/**
 * A drawing that is made to be seen whole is drawn as it is, even in a small window.
 * @param {Point} size
 */
export const fitsPage = (size) => size[0] <= PAGE[0] && size[1] <= PAGE[1];

/**
 * @param {Point} size
 * @param {number} scale
 * @param {number} least The scale of the whole map.
 */
export function boostAt(size, scale, least) {
  if (fitsPage(size) && scale >= LEAST_AS_DRAWN && scale < READABLE) return 1;
  return clamp(READABLE, scale, Math.max(LARGE, least)) / scale;
}

/**
 * The drawing in the lettering's units. A name that has no room is left with no lines.
 * @param {Artwork} artwork
 * @param {number} boost
 * @param {Map<string, Box>} bounds Of each territory's land.
 * @returns {Layout}
 */
export function layOut(artwork, boost, bounds) {
  /** Keeps its distance from an anchor that moves with the land. @type {(point: Point, anchor?: Point) => Point} */
  const moved = ([x, y], anchor = [x, y]) => [
    anchor[0] / boost + x - anchor[0],
    anchor[1] / boost + y - anchor[1],
  ];
  const size = moved(artwork.size);
  const page = box([size[0] / 2, size[1] / 2], size[0] + 8, size[1] + 8, 0);
  const lands = Object.entries(artwork.territories);
  // Near its own scale, we trust a drawing whose names graze each other or a marker's corner.
  const [side, graze] = boost < FAR ? [MARKER - 3, 12] : [MARKER, 8];
  const taken = lands.map(([, { marker }]) => box(moved(marker), side, side, 0));
  /** Takes the room if it is free. @param {Box[]} boxes */
  function claim(boxes) {
    const isOnPage = (/** @type {Box} */ own) => overlap(own, page) > own.width * own.height - 1;
    const isFree = boxes.every(
      (own) => (boost <= 1 || isOnPage(own)) && !taken.some((other) => overlap(own, other) > graze),
    );
    if (isFree) taken.push(...boxes);
    return isFree;
  }

  const hiddenPills = new Set();
  const continents = Object.entries(artwork.continents).map(([name, coast]) => {
    let [label, pill] = [moved(coast.label, coast.pill), moved(coast.pill)];
    const shift = ontoPage([...textBoxes(label, coast.lines, "title"), box(pill, 30, 17, 0)], size);
    [label, pill] = [label, pill].map(
      ([x, y]) => /** @type {Point} */ ([x + shift[0], y + shift[1]]),
    );
    if (boost > 1 && !claim([box(pill, 28, 14, 0)])) hiddenPills.add(name);
    const fits =
      boost <= 1 || (!hiddenPills.has(name) && claim(textBoxes(label, coast.lines, "title")));
    return [name, { ...coast, label, pill, lines: fits ? coast.lines : [] }];
  });
  const territories = lands.map(([name, land]) => {
    const isNear =
      Math.hypot(land.label[0] - land.marker[0], land.label[1] - land.marker[1]) < NEAR;
    const label = moved(
      land.label,
      isNear && (boost > 1 || !land.offshore) ? land.marker : undefined,
    );
    const boxes = textBoxes(label, land.lines, "name");
    // Far out, a name that is much wider than its land would seem to be a neighbor's.
    const room = (bounds.get(name)?.width ?? 0) / boost;
    const fitsLand = !land.offshore && boxes.every(({ width }) => width < room);
    const isAtHome = boost < FAR || fitsLand || !artwork.shelf;
    const lines = isAtHome && claim(boxes) ? land.lines : [];
    return [name, { ...land, marker: moved(land.marker), label, lines }];
  });
  const captions = artwork.captions.map(({ text, at }) => {
    const fits = boost <= 1 || claim(textBoxes(moved(at), [text], "name"));
    return { at: moved(at), text: fits ? text : "" };
  });
  return {
    ...artwork,
    size,
    captions,
    hiddenPills,
    territories: Object.fromEntries(territories),
    continents: Object.fromEntries(continents),
    routes: artwork.routes
      .filter(({ curves }) => curves.length > 1)
      .map((route) => ({
        ...route,
        curves: route.curves.map(([a, b, c]) => [moved(a), moved(b), moved(c)]),
      })),
  };
}

/** The least move that keeps the boxes within a page. @type {(boxes: Box[], size: Point) => number[]} */
function ontoPage(boxes, size) {
  return size.map((side, axis) => {
    const ends = boxes.flatMap(({ x, y, width, height }) =>
      [-0.5, 0.5].map((half) => (axis ? y + half * height : x + half * width)),
    );
    return Math.max(0, 2 - Math.min(...ends)) - Math.max(0, Math.max(...ends) + 2 - side);
  });
}

/**
 * The markers that would lie on a more important one, and so shrink to dots.
 * @param {Artwork} layout
 * @param {(name: string) => number} importance
 */
export function crowdedOut({ territories }, importance) {
  const names = Object.keys(territories).sort((a, b) => importance(b) - importance(a));
  /** @param {number} spacing */
  function nearerThan(spacing) {
    /** @type {Point[]} */
    const shown = [];
    return names.filter((name) => {
      const [x, y] = territories[name].marker;
      const isCrowded = shown.some((at) => (at[0] - x) ** 2 + (at[1] - y) ** 2 < spacing ** 2);
      if (!isCrowded) shown.push([x, y]);
      return isCrowded;
    });
  }
  const dots = nearerThan(MARKER - 2);
  // As many markers as fit would bury the land, whose colors say more from so far out.
  const isPacked = dots.length > names.length / 3;
  return { dots: new Set(isPacked ? nearerThan(2 * MARKER) : dots), isPacked };
}

/**
 * From one point to the nearest of the others.
 * @type {(point: Point, points: Point[]) => number}
 */
export function gapAround(point, points) {
  const others = points.filter((other) => other !== point);
  return Math.min(...others.map(([x, y]) => Math.hypot(x - point[0], y - point[1])));
}
