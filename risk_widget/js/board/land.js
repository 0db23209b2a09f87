// The drawing under the markers: sea, land, continents, routes and names.

/** @import { BoardDisplay, Position } from "../messages.js" */
/** @import { Point } from "../types.js" */
import { redraw, set, svg, uniqueId } from "../lib/dom.js";

const RIM_COLORS = 6;
// The drawing leaves about this much room a letter. A wider system font is narrowed to fit.
const NAME_LETTER = 5.75;
const CONTINENT_LETTER = 10.4;

/**
 * @param {string[]} lines
 * @param {Point} at
 * @param {number} leading
 * @param {string} className
 */
function label(lines, [x, y], leading, className) {
  const rows = lines.map((line, row) => svg("text", { x, y: y + row * leading }, line));
  return svg("g", { class: className }, ...rows);
}

/** @param {BoardDisplay} board */
export function createLand({ artwork, continents }) {
  const clipId = uniqueId();
  const lands = new Map(
    Object.entries(artwork.territories).map(([name, land]) => [
      name,
      svg("path", { class: "rw-land", d: land.outline, "data-land": name }),
    ]),
  );
  const pills = new Map(
    Object.entries(artwork.continents).map(([name, { pill }]) => [
      name,
      svg(
        "g",
        { class: "rw-pill", transform: `translate(${pill})` },
        svg("rect", { x: -15, y: -8.5, width: 30, height: 17, rx: 8.5 }),
        svg("text", { y: 4.3 }, `+${continents[name].bonus}`),
      ),
    ]),
  );
  const coasts = Object.entries(artwork.continents).map(([name, coast], index) => {
    const title = label(coast.lines, coast.label, 14, "rw-continent-name");
    const pill = /** @type {SVGGElement} */ (pills.get(name));
    const rim = svg("path", { class: "rw-rim", d: coast.rim });
    const group = svg("g", { class: "rw-continent" }, rim, title, pill);
    group.style.setProperty("--rim", `var(--rim-${index % RIM_COLORS})`);
    group.addEventListener("pointerenter", () => spotlight(continents[name].territories));
    group.addEventListener("pointerleave", () => spotlight(null));
    return group;
  });
  const routes = artwork.routes.flatMap(({ curves }) =>
    curves.flatMap(([start, bend, end]) => [
      svg("path", { class: "rw-route", d: `M${start}Q${bend} ${end}` }),
      ...(curves.length > 1 ? [start] : [start, end]).map(([cx, cy]) =>
        svg("circle", { class: "rw-port", cx, cy, r: 2.1 }),
      ),
    ]),
  );
  const names = Object.values(artwork.territories).map((land) =>
    label(land.lines, land.label, 11, land.offshore ? "rw-name rw-offshore" : "rw-name"),
  );
  const outlines = Object.values(artwork.territories)
    .map((land) => land.outline)
    .join("");
  const chosen = svg("g", { class: "rw-chosen" });
  const arrows = svg("g");
  const el = svg(
    "svg",
    { class: "rw-map", viewBox: `0 0 ${artwork.size.join(" ")}`, "aria-hidden": "true" },
    svg("path", { class: "rw-shelf", d: artwork.shelf }),
    ...coasts,
    svg("path", { class: "rw-coast", d: outlines }),
    ...lands.values(),
    svg("path", { class: "rw-borders", d: outlines }),
    chosen,
    svg("path", { class: "rw-frontiers", d: artwork.frontiers }),
    ...routes,
    ...artwork.captions.map(({ text, at }) => label([text], at, 0, "rw-caption")),
    ...names,
    arrows,
  );

  /** @param {string[] | null} territories */
  function spotlight(territories) {
    for (const [name, land] of lands) {
      land.classList.toggle("rw-faded", territories !== null && !territories.includes(name));
    }
  }

  /** Text can be measured only while it is on the page. Returns whether it was. */
  function fitText() {
    if (!el.getBoundingClientRect().width) return false;
    const texts = /** @type {SVGTextElement[]} */ ([
      ...el.querySelectorAll(".rw-name text, .rw-continent-name text"),
    ]);
    const widths = texts.map((text) => text.getComputedTextLength());
    texts.forEach((text, index) => {
      const letter = text.closest(".rw-name") ? NAME_LETTER : CONTINENT_LETTER;
      const room = letter * (text.textContent ?? "").length + 3;
      if (widths[index] > room) set(text, { textLength: room, lengthAdjust: "spacingAndGlyphs" });
    });
    return true;
  }

  return {
    el,
    arrows,
    fitText,
    /**
     * @param {Position} position
     * @param {string[]} selected
     */
    show(position, selected) {
      for (const [name, land] of lands) set(land, { "data-seat": position.owner[name] });
      for (const [name, pill] of pills) set(pill, { "data-seat": position.holders[name] });
      redraw(chosen, selected, () =>
        selected.flatMap((name, index) => {
          const [d, id] = [artwork.territories[name].outline, `${clipId}-${index}`];
          return [
            svg("clipPath", { id }, svg("path", { d })),
            svg("path", { class: "rw-chosen-glow", d, "clip-path": `url(#${id})` }),
            svg("path", { class: "rw-chosen-edge", d }),
          ];
        }),
      );
    },
  };
}
