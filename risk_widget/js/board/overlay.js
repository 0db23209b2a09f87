// What is drawn over the markers: tags, plans, and the gains and losses of a move.

/** @import { Artwork, Move } from "../messages.js" */
/** @import { Sketch } from "../types.js" */
/** @import { Marks } from "./marks.js" */
import { div, html, redraw, set, svg } from "../lib/dom.js";
import { arrowLines, drawArrow } from "./arrow.js";
import { placeAt } from "./markers.js";
import { drawPlan } from "./plan.js";
import { drawTags } from "./tags.js";

const POP_LIFE = 1100; // milliseconds, as in the stylesheet

/** @param {Element} arrows Where the arrow from a source to its target goes, under the markers. */
export function createOverlay(arrows) {
  const tags = svg("g");
  // Not SVG, which would be animated by laying out the whole map again for each frame.
  const pops = div("rw-overlay rw-marks");
  set(pops, { "aria-hidden": "true" });
  const plan = svg("g", { class: "rw-plan" });
  const el = svg("svg", { class: "rw-overlay rw-marks", "aria-hidden": "true" }, plan, tags);

  /** @type {(layout: Artwork, name: string | null, change: number | undefined) => void} */
  function pop(layout, name, change) {
    if (!name || !change) return;
    const words = change < 0 ? `−${-change}` : `+${change}`;
    const text = html("span", { class: "rw-pop", "data-loss": change < 0 }, words);
    placeAt(text, layout.territories[name].marker, layout.size);
    pops.append(text);
    setTimeout(() => text.remove(), POP_LIFE);
  }

  return {
    layers: [el, pops],
    /** @type {(layout: Artwork, marks: Marks, sketch?: Sketch, played?: Sketch) => void} */
    show(layout, marks, sketch, played) {
      const [{ from, to, targets }, { size }] = [marks, layout];
      set(el, { viewBox: `0 0 ${size.join(" ")}` });
      const lines = from && to ? arrowLines(layout, from, to) : [];
      redraw(arrows, [size, from, to], () => lines.map((line) => drawArrow(line)));
      redraw(tags, [size, from, to, targets], () => drawTags(layout, marks, lines.flat()));
      redraw(plan, [size, sketch, played], () => [
        svg("g", { class: "rw-played" }, ...(played ? drawPlan(layout, played, -1) : [])),
        ...(sketch ? drawPlan(layout, sketch) : []),
      ]);
    },
    /** @type {(layout: Artwork, move: Move) => void} */
    animate(layout, move) {
      while (pops.childElementCount > 6) pops.firstChild?.remove();
      if (move.kind === "place" || move.kind === "fortify") pop(layout, move.target, move.armies);
      if (move.roll) {
        pop(layout, move.source, -move.roll.lost);
        pop(layout, move.target, -move.roll.beaten);
      }
    },
  };
}
