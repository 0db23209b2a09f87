// The drawing that grows and shrinks with the zoom: sea, land, rims and routes.

/** @import { Artwork, Position } from "../messages.js" */
import { redraw, set, svg, uniqueId } from "../lib/dom.js";
import { blankOf } from "../text/seats.js";
import { RIM_COLORS } from "./atlas.js";
import { drawRoute } from "./routes.js";

/** Tells styles/board.css the zoom. @type {(stage: HTMLElement, scale: number, boost: number) => void} */
export function scaleLines(stage, scale, boost) {
  stage.style.setProperty("--scale", String(scale));
  stage.style.setProperty("--boost", String(boost));
  stage.style.setProperty("--pen", String(boost > 1 ? boost ** 0.6 : boost));
  set(stage, { "data-far": boost > 1.15 });
}

/** @param {Artwork} artwork */
export function createLand(artwork) {
  const [clipId, [width, height]] = [uniqueId(), artwork.size];
  const outlineOf = (/** @type {string} */ name) => artwork.territories[name].outline;
  const lands = new Map(
    Object.keys(artwork.territories).map((name) => [
      name,
      svg("path", { class: "rw-land", d: outlineOf(name), "data-land": name }),
    ]),
  );
  const rims = new Map(
    Object.entries(artwork.continents).map(([name, { rim }], index) => {
      const path = svg("path", { class: "rw-rim", d: rim });
      path.style.setProperty("--rim", `var(--rim-${index % RIM_COLORS})`);
      return [name, path];
    }),
  );
  // A picture from elsewhere would tell its server who is looking.
  const backdrop = artwork.backdrop.startsWith("data:image/")
    ? [
        svg("image", {
          class: "rw-backdrop-picture",
          href: artwork.backdrop,
          width,
          height,
          preserveAspectRatio: "none",
        }),
      ]
    : [];
  const outlines = [...lands.keys()].map(outlineOf).join("");
  const [chosen, neighbors] = [svg("g"), svg("g")];
  const layer = { viewBox: `0 0 ${width} ${height}`, "aria-hidden": "true" };
  const el = svg(
    "svg",
    { class: "rw-map", "data-diagram": !artwork.shelf, ...layer },
    svg("path", { class: "rw-shelf", d: artwork.shelf }),
    ...backdrop,
    ...rims.values(),
    svg("path", { class: "rw-coast", d: outlines }),
    ...lands.values(),
    svg("path", { class: "rw-borders", d: outlines }),
    chosen,
    svg("path", { class: "rw-frontiers", d: artwork.frontiers }),
    ...artwork.routes.map(drawRoute),
  );

  return {
    // What follows the pointer has a layer of its own, so that the land is not painted again.
    layers: [el, svg("svg", { class: "rw-overlay", ...layer }, neighbors)],
    /** @param {Position} position */
    show(position) {
      for (const [name, land] of lands)
        set(land, { "data-seat": position.owner[name], "data-blank": blankOf(position, name) });
    },
    /** For the editor, where land has no owner. @type {(name: string, color: string | null) => void} */
    tint: (name, color) => lands.get(name)?.style.setProperty("--tint", color),
    /** @param {string[]} selected */
    select(selected) {
      redraw(chosen, selected, () =>
        selected.flatMap((name, index) => {
          const [d, id] = [outlineOf(name), `${clipId}-${index}`];
          return [
            svg("clipPath", { id }, svg("path", { d, "clip-rule": "evenodd" })),
            svg("path", { class: "rw-chosen-glow", d, "clip-path": `url(#${id})` }),
            svg("path", { class: "rw-chosen-edge", d }),
          ];
        }),
      );
    },
    /**
     * Fades the land outside a continent, or all but some territories.
     * @param {string | null} continent
     * @param {string[] | null} own
     */
    spotlight(
      continent,
      own = continent === null ? null : artwork.continents[continent].territories,
    ) {
      for (const [name, land] of lands)
        land.classList.toggle("rw-faded", own !== null && !own.includes(name));
      for (const [name, rim] of rims) set(rim, { "data-lit": name === continent });
    },
    /**
     * @param {string[]} names
     * @param {boolean} isDelayed
     */
    outline(names, isDelayed) {
      redraw(neighbors, names, () => {
        const d = names.map(outlineOf).join("");
        const paths = ["rw-neighbors-back", "rw-neighbors"].map((kind) =>
          svg("path", { class: kind, d }),
        );
        return d ? [svg("g", { "data-delayed": isDelayed }, ...paths)] : [];
      });
    },
  };
}
