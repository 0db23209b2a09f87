// The names of territories and continents, and the continents' bonuses.

/** @import { BoardDisplay, Position } from "../messages.js" */
/** @import { Point } from "../types.js" */
/** @import { Layout } from "./layout.js" */
import { set, svg } from "../lib/dom.js";
import { RIM_COLORS, signed } from "./atlas.js";
import { lettersIn } from "./boxes.js";

// The drawing leaves about this much room a letter. A wider system font is narrowed to fit.
const NAME_LETTER = 5.75;
const CONTINENT_LETTER = 10.4;
const NARROWEST = 0.72;

/** @type {(lines: string[], leading: number, className: string) => SVGGElement} */
function label(lines, leading, className) {
  const rows = lines.map((line, row) => svg("text", { y: row * leading }, line));
  return svg("g", { class: className }, ...rows);
}

/** @type {(node: Element, at: Point, isShown: unknown) => void} */
function place(node, at, isShown) {
  set(
    node,
    isShown ? { transform: `translate(${at})`, visibility: null } : { visibility: "hidden" },
  );
}

/** @param {number} bonus */
function drawPill(bonus) {
  const width = Math.max(30, 7 * signed(bonus).length + 9);
  return svg(
    "g",
    { class: "rw-pill" },
    svg("rect", { x: -width / 2, y: -8.5, width, height: 17, rx: 8.5 }),
    svg("text", { y: 4.3 }, signed(bonus)),
  );
}

/**
 * @param {BoardDisplay} board
 * @param {(continent: string | null) => void} onPoint
 */
export function createLettering({ artwork, continents }, onPoint) {
  const coasts = Object.entries(artwork.continents).map(([name, { lines }], index) => {
    const [title, pill] = [label(lines, 14, "rw-continent-name"), drawPill(continents[name].bonus)];
    const group = svg("g", { class: "rw-continent", "data-continent": name }, title, pill);
    group.style.setProperty("--rim", `var(--rim-${index % RIM_COLORS})`);
    let isPointed = false;
    const light = () => {
      isPointed = true;
      onPoint(name);
    };
    for (const type of ["pointermove", "pointerdown"]) group.addEventListener(type, light);
    // A finger leaves as soon as it lifts, so its continent stays lit until the next touch.
    group.addEventListener("pointerleave", ({ pointerType }) => {
      if (isPointed && pointerType !== "touch") onPoint(null);
      isPointed = false;
    });
    return { name, title, pill, group };
  });
  const names = Object.entries(artwork.territories).map(([name, land]) => ({
    name,
    node: label(land.lines, 11, land.offshore ? "rw-name rw-offshore" : "rw-name"),
  }));
  const captions = artwork.captions.map(({ text }) => label([text], 0, "rw-caption"));
  const arrows = svg("g");
  const el = svg(
    "svg",
    { class: "rw-overlay rw-lettering", "aria-hidden": "true" },
    ...coasts.map(({ group }) => group),
    ...captions,
    ...names.map(({ node }) => node),
    arrows,
  );

  return {
    el,
    arrows,
    /** Text can be measured only while it is on the page. Returns whether it was. */
    fitText() {
      if (!el.getBoundingClientRect().width) return false;
      const texts = /** @type {SVGTextElement[]} */ ([
        ...el.querySelectorAll(".rw-name text, .rw-continent-name text"),
      ]);
      const widths = texts.map((text) => text.getComputedTextLength());
      texts.forEach((text, index) => {
        const letter = text.closest(".rw-name") ? NAME_LETTER : CONTINENT_LETTER;
        const room = Math.max(letter * lettersIn(text.textContent) + 3, NARROWEST * widths[index]);
        if (widths[index] > room) set(text, { textLength: room, lengthAdjust: "spacingAndGlyphs" });
      });
      return true;
    },
    /** @param {Layout} layout */
    arrange(layout) {
      set(el, { viewBox: `0 0 ${layout.size.join(" ")}` });
      for (const { name, title, pill } of coasts) {
        const coast = layout.continents[name];
        place(title, coast.label, coast.lines.length);
        place(pill, coast.pill, !layout.hiddenPills.has(name));
      }
      for (const { name, node } of names)
        place(node, layout.territories[name].label, layout.territories[name].lines.length);
      layout.captions.forEach(({ at, text }, index) => place(captions[index], at, text));
    },
    /** @param {Position} position */
    show(position) {
      for (const { name, pill } of coasts) set(pill, { "data-seat": position.holders[name] });
    },
    /** Fades the names outside a continent. @param {string[] | null} territories */
    spotlight(territories) {
      for (const { name, node } of names)
        node.classList.toggle("rw-faded", territories !== null && !territories.includes(name));
    },
  };
}
