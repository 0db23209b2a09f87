// What is drawn over the markers: tags, plans, and the gains and losses of a move.

/** @import { Artwork, Move } from "../messages.js" */
/** @import { Sketch } from "../types.js" */
/** @import { Marks } from "./marks.js" */
import { redraw, set, svg } from "../lib/dom.js";
import { arrowLines, drawArrow } from "./arrow.js";
import { drawPlan } from "./plan.js";
import { drawTags } from "./tags.js";

const POP_LIFE = 1100; // milliseconds, as in the stylesheet

/** @param {Element} arrows Where the arrow from a source to its target goes, under the markers. */
export function createOverlay(arrows) {
  const [tags, pops] = [svg("g"), svg("g")];
  const plan = svg("g", { class: "rw-plan" });
  const el = svg("svg", { class: "rw-overlay rw-marks", "aria-hidden": "true" }, plan, tags, pops);

  /** @type {(layout: Artwork, name: string | null, change: number | undefined) => void} */
  function pop(layout, name, change) {
    if (!name || !change) return;
    // As shares of the map, so that it stays in place during a zoom.
    const [x, y] = layout.territories[name].marker.map(
      (at, axis) => `${(100 * at) / layout.size[axis]}%`,
    );
    const attributes = { class: "rw-pop", x, y, dx: 17, dy: -8, "data-loss": change < 0 };
    const text = svg("text", attributes, change < 0 ? `−${-change}` : `+${change}`);
    pops.append(text);
    setTimeout(() => text.remove(), POP_LIFE);
  }

  return {
    el,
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
