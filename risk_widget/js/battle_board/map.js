// A theater's map, with a button on each place that shows its units.

/** @import { Point } from "../types.js" */
/** @import { Artwork, MapPage, Shown } from "./types.js" */
import { curve, drawArrow } from "../board/arrow.js";
import { placeAt } from "../board/markers.js";
import { button, div, html, redraw, set, svg } from "../lib/dom.js";
import { chips, unitsInWords } from "./icons.js";
import { seatOf } from "./parts.js";

const CLEAR_OF_A_MARKER = [66, 34];

/**
 * An arrow's ends, outside the units that stand at them.
 * @param {Point} from
 * @param {Point} to
 * @returns {[Point, Point]}
 */
function between(from, to) {
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const gap = Math.min(0.3, 1 / Math.hypot(dx / CLEAR_OF_A_MARKER[0], dy / CLEAR_OF_A_MARKER[1]));
  const at = (/** @type {number} */ t) =>
    /** @type {Point} */ ([from[0] + t * dx, from[1] + t * dy]);
  return [at(gap - 0.08), at(1 - gap)];
}

/** @param {(place: string) => void} onPick */
export function createMap(onPick) {
  const [ground, arrows] = [svg("g"), svg("g")];
  const picture = svg("svg", { class: "rw-map", "aria-hidden": "true" }, ground, arrows);
  const markers = html("div");
  /** @type {Map<string, {shape: SVGElement, marker: HTMLElement}>} */
  const places = new Map();

  /** @param {Artwork} artwork */
  function build({ size, shapes, links }) {
    places.clear();
    for (const [name, { at, outline }] of Object.entries(shapes)) {
      const shape = svg("path", { class: "rw-ground", d: outline });
      const marker = button("", () => onPick(name), { class: "rw-place", "data-place": name });
      shape.addEventListener("click", () => onPick(name));
      placeAt(marker, at, size);
      places.set(name, { shape, marker });
    }
    const lines = links.map(([a, b]) => svg("path", { class: "rw-route", d: `M${a}L${b}` }));
    set(picture, { viewBox: `0 0 ${size.join(" ")}` });
    ground.replaceChildren(...lines, ...[...places.values()].map((each) => each.shape));
    return [...places.values()].map((each) => each.marker);
  }

  const el = div("rw-board", div("rw-stage", picture, markers));
  // On a narrow screen the map scrolls, and the fighting is in its middle.
  const center = () => (el.scrollLeft = (el.scrollWidth - el.clientWidth) / 2);
  new ResizeObserver(center).observe(el);
  return {
    el,
    /** @param {string} place */
    reveal(place) {
      const marker = places.get(place)?.marker;
      if (marker) el.scrollLeft = marker.offsetLeft - el.clientWidth / 2;
    },
    /**
     * @param {Artwork} artwork
     * @param {Shown<MapPage>} shown
     * @param {(place: string) => "from" | "source" | "target" | "battle" | null} ringOf
     */
    show(artwork, shown, ringOf) {
      const { page, units } = shown;
      if (!Object.keys(page.places).every((name) => Object.hasOwn(artwork.shapes, name))) return;
      redraw(markers, artwork, () => build(artwork));
      const meanings = {
        from: "chosen",
        source: "has units to order",
        target: "in reach",
        battle: "a battle to fight",
      };
      for (const [name, { shape, marker }] of places) {
        const { owner, is_sea: isSea, forces } = page.places[name];
        const ring = ringOf(name);
        const armies = forces.map(([power, force]) => `${power}: ${unitsInWords(force, units)}`);
        const words = [
          name,
          isSea ? "sea" : (owner ?? "neutral"),
          ...armies,
          ring && meanings[ring],
        ];
        const kind = isSea ? "sea" : owner ? "land" : "neutral";
        set(shape, { "data-seat": owner !== null && seatOf(shown, owner), "data-kind": kind });
        set(marker, {
          "data-ring": ring,
          "data-kind": kind,
          "aria-label": words.filter(Boolean).join(". "),
        });
        redraw(marker, forces, () => [
          html("b", {}, name),
          ...(kind === "neutral" ? [html("small", {}, "neutral")] : []),
          ...forces.map(([power, force]) =>
            html("span", { class: "rw-chips" }, ...chips(force, units, seatOf(shown, power))),
          ),
        ]);
      }
      redraw(arrows, [page.arrows, artwork.size], () =>
        page.arrows.map(([from, to, isFire]) => {
          const line = curve(
            ...between(artwork.shapes[from].at, artwork.shapes[to].at),
            isFire ? -0.7 : 0.3,
          );
          return isFire
            ? svg("polyline", { class: "rw-barrage", points: line.join(" ") })
            : drawArrow(line);
        }),
      );
    },
  };
}
