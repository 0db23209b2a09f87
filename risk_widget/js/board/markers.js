// One button a territory, showing its owner's shape and its armies.

/** @import { Artwork, Position } from "../messages.js" */
/** @import { Point } from "../types.js" */
/** @import { Atlas } from "./atlas.js" */
/** @import { Marks } from "./marks.js" */
import { shapeOf } from "../components/badges.js";
import { html, set, setText, svg } from "../lib/dom.js";
import { blankOf, factsOf } from "../text/seats.js";
import { percent, shortNumber } from "../text/words.js";
import { bordersInWords } from "./atlas.js";
import { crowdedOut, gapAround } from "./layout.js";
import { DIRECTIONS } from "./zoom.js";

const SIDE = 40; // of a marker's picture, as in the stylesheet
const MOST_TAB_STOPS = 50; // with more markers, Tab stops at only one of them
const CROWN = "M-7-10.5h14l2-9-5.5 3.5L0-22l-3.5 6-5.5-3.5z";
const BLANKS = {
  fog: "",
  empty: "M-6 0a6 6 0 1 0 12 0a6 6 0 1 0-12 0z",
  frozen: [0, 1, 2, 3, 4, 5]
    .map((sixth) => {
      const at = (/** @type {number} */ radius, turn = 0) =>
        [Math.sin, Math.cos].map((f) => (radius * f((sixth * Math.PI) / 3 + turn)).toFixed(1));
      return `M0 0L${at(10)}M${at(8.6, -0.36)}L${at(5.5)}L${at(8.6, 0.36)}`;
    })
    .join(""),
};

/**
 * @param {string} name
 * @param {Position} position
 * @param {Marks} marks
 */
function description(name, position, marks) {
  const parts = [name, ...factsOf(position, name)];
  const chance = marks.targets[name];
  if (name === marks.from) parts.push("chosen as source");
  else if (name === marks.to) parts.push("chosen as target");
  else if (chance !== undefined) parts.push("possible target");
  else if (marks.sources.includes(name)) parts.push(marks.legend[0].toLowerCase());
  if (typeof chance === "number") parts.push(`${percent(chance)} to win`);
  return parts.join(", ");
}

/** @type {(node: HTMLElement, at: Point, sizeOfMap: Point) => void} */
export function placeAt({ style }, [x, y], [width, height]) {
  [style.left, style.top] = [`${(100 * x) / width}%`, `${(100 * y) / height}%`];
}

/**
 * Where an arrow key leads from a marker. Null for any other key.
 * @type {(territories: Record<string, {marker: number[]}>, from: string, event: KeyboardEvent) => string | null}
 */
export function nearestToward(territories, from, event) {
  const direction = DIRECTIONS[event.key];
  if (!direction || event.shiftKey) return null; // with Shift it pans
  event.preventDefault();
  const [x, y] = territories[from].marker;
  let [nearest, least] = [from, Infinity];
  for (const [name, { marker }] of Object.entries(territories)) {
    const along = (marker[0] - x) * direction[0] + (marker[1] - y) * direction[1];
    const across = Math.abs((marker[0] - x) * direction[1] + (marker[1] - y) * direction[0]);
    const distance = along + 2 * across;
    if (along > across / 2 && distance < least) [nearest, least] = [name, distance];
  }
  return nearest;
}

/**
 * @param {Artwork} artwork
 * @param {Atlas} atlas
 * @param {boolean} canBePicked If not, Tab stops at only one of them.
 */
export function createMarkers({ size, territories }, atlas, canBePicked) {
  const points = Object.values(territories).map((land) => land.marker);
  const markers = new Map(
    Object.entries(territories).map(([name, { marker }]) => {
      const shape = svg("path", { class: "rw-shape" });
      const armies = svg("text", { class: "rw-armies", y: 4.6 });
      const picture = svg(
        "svg",
        { viewBox: `${-SIDE / 2} ${-SIDE / 2} ${SIDE} ${SIDE}`, "aria-hidden": "true" },
        svg("circle", { class: "rw-ring-back", r: 16.4 }),
        svg("circle", { class: "rw-ring", r: 14.4, pathLength: 24 }),
        shape,
        armies,
        svg("path", { class: "rw-crown", d: CROWN }),
      );
      const attributes = { type: "button", class: "rw-marker", "data-territory": name };
      const node = html("button", { ...attributes, "aria-label": name }, picture);
      set(node, { "aria-description": bordersInWords(atlas(name)) });
      placeAt(node, marker, size);
      // A button reaches no further than half way to the next, whose clicks it would take.
      node.style.setProperty("--gap", `${Math.min(gapAround(marker, points), size[0])}px`);
      node.addEventListener("keydown", (event) => {
        const next = nearestToward(territories, name, event);
        if (next !== null) markers.get(next)?.node.focus();
      });
      return [name, { node, shape, armies }];
    }),
  );

  const nodes = [...markers.values()].map((marker) => marker.node);
  if (!canBePicked || nodes.length > MOST_TAB_STOPS) {
    const stopAt = (/** @type {Element} */ stop) =>
      nodes.forEach((node) => set(node, { tabindex: node !== stop && -1 }));
    stopAt(nodes[0]);
    for (const node of nodes) node.addEventListener("focus", () => stopAt(node));
  }

  return {
    nodes,
    /** @param {string} name */
    node: (name) => markers.get(name)?.node,
    /**
     * @param {Position} position
     * @param {Marks} marks
     */
    show(position, marks) {
      for (const [name, { node, shape, armies }] of markers) {
        const [seat, blank] = [position.owner[name], blankOf(position, name)];
        const digits = blank === "fog" ? "?" : blank ? "" : shortNumber(position.armies[name] ?? 0);
        const isTarget = name === marks.to || (name !== marks.from && name in marks.targets);
        const isSource = name === marks.from || marks.sources.includes(name);
        set(node, {
          "data-seat": seat,
          "data-blank": blank,
          "data-capital": typeof position.capitals?.[name] === "number",
          "data-digits": digits.length,
          "data-ring": isTarget ? "target" : isSource ? "source" : null,
          "aria-label": description(name, position, marks),
        });
        set(shape, { d: blank ? BLANKS[blank] : shapeOf(seat ?? 0) });
        setText(armies, digits);
      }
    },
    /**
     * Where markers would overlap, those in play and then the larger armies stay.
     * @type {(layout: Artwork, position: Position, marks: Marks) => void}
     */
    thin(layout, { armies }, { from, to, targets }) {
      const role = (/** @type {string} */ name) =>
        name === from || name === to ? 2 : Number(name in targets);
      const { dots, isPacked } = crowdedOut(
        layout,
        (name) => role(name) + 1 - 1 / ((armies[name] ?? 0) + 1),
      );
      for (const [name, { node }] of markers)
        set(node, { "data-dot": dots.has(name) && (isPacked ? "tiny" : "small") });
    },
    /** Fades the markers outside a continent. @param {string[] | null} names */
    spotlight(names) {
      for (const [name, { node }] of markers)
        node.classList.toggle("rw-faded", names !== null && !names.includes(name));
    },
  };
}
