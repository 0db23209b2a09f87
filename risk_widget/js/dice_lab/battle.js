// How one battle ends, beside the chance to win every battle.

/** @import { Shell } from "../widget_shell.js" */
/** @import { BattleOdds } from "../panels/battle.js" */
import { caption, label } from "../lib/charts.js";
import { html, redraw, set, setText, svg } from "../lib/dom.js";
import { finePercent } from "../lib/words.js";
import { drawBattle } from "../panels/battle.js";
import { createCells, edgesOf, outlines } from "./cells.js";
import { armySliders, group, slider } from "./controls.js";

/** @typedef {BattleOdds & {per_mille: number[][]}} BattlePage */

const [LEFT, RIGHT, TOP, FLOOR] = [38, 350, 4, 292];
const SHADES = 20;

/** @param {number} level From 0 to SHADES. */
function shade(level) {
  const lean = (2 * level) / SHADES - 1;
  return `color-mix(in oklab, var(--${lean > 0 ? "attack" : "defense"}) ${100 * Math.abs(lean)}%, var(--soft))`;
}

/** @param {[number, string][]} shapes */
function shaded(shapes) {
  return shapes.map(([level, d]) => {
    const area = svg("path", { d, class: "rw-area" });
    area.style.fill = shade(level);
    return area;
  });
}

/**
 * Numbers and names for a grid of armies.
 * @param {[number, number][]} across Each number, and where it goes.
 * @param {[number, number][]} up
 * @param {[left: number, right: number, floor: number]} box
 * @param {string} [suffix]
 */
export function armyAxes(across, up, [left, right, floor], suffix = "") {
  const side = label(0, 0, `Defenders${suffix}`);
  set(side, { transform: `translate(10 ${floor / 2}) rotate(-90)` });
  return [
    ...across.map(([armies, x]) => label(x, floor + 13, String(armies))),
    ...up.map(([armies, y]) => label(left - 5, y + 3.5, String(armies), "end")),
    label((left + right) / 2, floor + 29, `Attackers${suffix}`),
    side,
  ];
}

/** @param {Shell} shell */
export function createBattlePage(shell) {
  const controls = group(
    ...armySliders(shell),
    slider(shell, "stop_at", "Stop at", { hint: "Give up with this many or fewer left" }),
    slider(shell, "hold_back", "Hold back", { hint: "These never fight, as in a blitz" }),
  );
  const odds = html("div", { class: "rw-section", "aria-live": "polite" });
  const [note, readout] = [caption(""), caption("")];
  /** @type {number[][]} */
  let chances = [];
  let drawn = "";
  const map = createCells(
    "The chance to win each battle",
    "0 0 410 326",
    (column, row, isPressed) => {
      const chance = finePercent(chances[row][column] / 1000);
      setText(readout, `${column + 1} against ${row + 1}: ${chance}`);
      if (isPressed) shell.change({ attackers: column + 1, defenders: row + 1 });
    },
  );

  const forgetPointer = () => setText(readout, "Click or drag to pick a battle.");
  map.el.addEventListener("pointerleave", forgetPointer);
  map.el.addEventListener("blur", forgetPointer);

  function drawMap() {
    forgetPointer();
    const ones = chances.map(() => 1);
    const [xs, ys] = [edgesOf(ones, LEFT, RIGHT), edgesOf(ones, FLOOR, TOP)];
    /** @type {(edges: number[]) => [number, number][]} */
    const ticks = (edges) =>
      [1, ...[1, 2, 3, 4].map((n) => (n * ones.length) / 4)].map((n) => [
        n,
        (edges[n - 1] + edges[n]) / 2,
      ]);
    const scale = edgesOf(Array(SHADES + 1).fill(1), FLOOR, TOP);
    map.draw(xs, ys, [
      ...shaded(
        outlines(xs, ys, (column, row) => Math.round((chances[row][column] * SHADES) / 1000)),
      ),
      ...shaded(outlines([362, 372], scale, (_, level) => level)),
      ...[0, 50, 100].map((n) =>
        label(376, FLOOR - (n / 100) * (FLOOR - TOP - 8), `${n}%`, "start"),
      ),
      ...armyAxes(ticks(xs), ticks(ys), [LEFT, RIGHT, FLOOR]),
    ]);
  }

  const heat = html(
    "div",
    { class: "rw-section" },
    html("b", {}, "The chance to win"),
    map.el,
    readout,
  );
  return {
    instruction: "Every way that a battle can end.",
    settings: controls.els,
    stage: html("div", { class: "rw-plots" }, odds, heat, note),
    /** @param {BattlePage} page */
    show(page) {
      controls.show();
      redraw(odds, [page.title, page.chart, page.facts], () => drawBattle(page));
      setText(note, page.note);
      chances = page.per_mille;
      const key = chances.join();
      if (key !== drawn) drawMap();
      drawn = key;
      const [column, row] = ["attackers", "defenders"].map(
        (side) => Math.min(shell.model.get(side), chances.length) - 1,
      );
      map.moveCursor(column, row);
    },
  };
}
