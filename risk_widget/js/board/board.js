// The map with its markers and marks. It draws what it is told and knows no rules.

/** @import { BoardDisplay, Move, Position } from "../messages.js" */
/** @import { Sketch } from "../types.js" */
/** @import { Marks } from "./marks.js" */
import { html, redraw, set, svg } from "../lib/dom.js";
import { nameOf } from "../text/seats.js";
import { count } from "../text/words.js";
import { arrowLines, drawArrow } from "./arrow.js";
import { createLand } from "./land.js";
import { createMarkers } from "./markers.js";
import { drawPlan } from "./plan.js";
import { watchPointing } from "./pointing.js";
import { drawTags } from "./tags.js";

const POP_LIFE = 1100; // milliseconds, as in the stylesheet

/**
 * @param {[string, string]} rings
 * @param {string} route
 */
function drawLegend([source, target], route) {
  return [
    svg("circle", { class: "rw-key-source", r: 5.5 }),
    svg("text", { x: 14, y: 4 }, source),
    svg("circle", { class: "rw-key-target", cy: 18, r: 5.5, pathLength: 16 }),
    svg("text", { x: 14, y: 22 }, target),
    svg("path", { class: "rw-route", d: "M-6 36H7" }),
    svg("text", { x: 14, y: 40 }, route),
  ];
}

/**
 * @param {BoardDisplay} data
 * @param {(name: string, event: MouseEvent) => void} onPick
 */
export function createBoard(data, onPick) {
  const { artwork } = data;
  const [width, height] = artwork.size;
  const [land, markers] = [createLand(data), createMarkers(artwork)];
  const [tags, pops] = [svg("g"), svg("g")];
  const plan = svg("g", { class: "rw-plan" });
  const legend = svg("g", { class: "rw-legend", transform: `translate(21 ${height - 54})` });
  const viewBox = `0 0 ${width} ${height}`;
  const overlay = svg(
    "svg",
    { class: "rw-overlay", viewBox, "aria-hidden": "true" },
    legend,
    plan,
    tags,
    pops,
  );
  const tip = html("div", { class: "rw-tip", hidden: true, "aria-hidden": "true" });
  const stage = html(
    "div",
    { class: "rw-stage", "data-repeats": true },
    land.el,
    ...markers.nodes,
    overlay,
    tip,
  );
  const el = html("div", { class: "rw-board", role: "group", "aria-label": "Map" }, stage);
  /** @type {Position | null} */
  let shown = null;
  /** @type {string | null} */
  let pointed = null;

  watchPointing(stage, onPick, (name, delayed) => {
    pointed = name;
    set(tip, { "data-delayed": delayed });
    showTip();
  });
  const onPage = new ResizeObserver(() => land.fitText() && onPage.disconnect());
  onPage.observe(stage);

  function showTip() {
    const [name, position] = [pointed, shown];
    set(tip, { hidden: !name });
    if (!name) return;
    const home = Object.keys(data.continents).find((c) =>
      data.continents[c].territories.includes(name),
    );
    const facts = position
      ? [nameOf(position, position.owner[name]), count(position.armies[name])]
      : [];
    const detail = [...facts, ...(home ? [home] : [])].join(" · ");
    redraw(tip, [name, detail], () => [html("b", {}, name), html("span", {}, detail)]);
    const [x, y] = artwork.territories[name].marker;
    tip.style.left = `clamp(100px, ${(100 * x) / width}%, 100% - 100px)`;
    tip.style.top = `${(100 * (y > height - 90 ? y - 70 : y + 24)) / height}%`;
  }

  /**
   * @param {string | null} name
   * @param {number | undefined} change
   */
  function pop(name, change) {
    if (!name || !change) return;
    const [x, y] = artwork.territories[name].marker;
    const attributes = { class: "rw-pop", x: x + 17, y: y - 8, "data-loss": change < 0 };
    const text = svg("text", attributes, change < 0 ? `−${-change}` : `+${change}`);
    pops.append(text);
    setTimeout(() => text.remove(), POP_LIFE);
  }

  return {
    el,
    marker: markers.node,
    /**
     * @param {Position} position
     * @param {Marks} marks
     * @param {Sketch} [sketch]
     * @param {Sketch} [played] Drawn beside the sketch.
     */
    show(position, marks, sketch, played) {
      const { from, to } = marks;
      shown = position;
      const selected = [from, to].filter((name) => name !== null);
      land.show(position, selected);
      markers.show(position, marks);
      const lines = from && to ? arrowLines(artwork, from, to) : [];
      redraw(land.arrows, [from, to], () => lines.map((line) => drawArrow(line)));
      redraw(tags, [from, to, marks.targets], () => drawTags(artwork, marks, lines.flat()));
      redraw(plan, [sketch, played], () => {
        const { places = [], attacks = [], fortify = [] } = sketch ?? played ?? {};
        const [first] = [...places, ...attacks, ...fortify];
        if (first) this.reveal(first[0]);
        return [
          svg("g", { class: "rw-played" }, ...(played ? drawPlan(artwork, played, -1) : [])),
          ...(sketch ? drawPlan(artwork, sketch) : []),
        ];
      });
      redraw(legend, marks.legend, () =>
        drawLegend(marks.legend, artwork.shelf ? "Sea route" : "Border"),
      );
      showTip();
    },
    /**
     * Floats a move's gains and losses over the map and, on a narrow screen, scrolls to them.
     * @param {Move} move
     * @param {boolean} follow
     */
    animate(move, follow) {
      while (pops.childElementCount > 6) pops.firstChild?.remove();
      if (move.kind === "place" || move.kind === "fortify") pop(move.target, move.armies);
      if (move.roll) {
        pop(move.source, -move.roll.lost);
        pop(move.target, -move.roll.beaten);
      }
      if (follow && move.target) this.reveal(move.target);
    },
    /** @param {string} name */
    reveal(name) {
      const x = (artwork.territories[name].marker[0] / width) * el.scrollWidth;
      const margin = Math.min(110, el.clientWidth / 3);
      if (x < el.scrollLeft + margin || x > el.scrollLeft + el.clientWidth - margin) {
        el.scrollTo({ left: x - el.clientWidth / 2 });
      }
    },
  };
}
