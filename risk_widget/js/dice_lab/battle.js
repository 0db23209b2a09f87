// How one battle ends, beside the chance to win every battle.

/** @import { Shell } from "../widget_shell.js" */
/** @import { BattleOdds } from "../components/charts.js" */
import { caption, drawBattle, label, section } from "../components/charts.js";
import { div, html, redraw, setText } from "../lib/dom.js";
import { finePercent } from "../text/words.js";
import { axes, createCells, edgesOf, shade, shadedAreas } from "./cells.js";
import { armySliders, group, slider } from "./controls.js";

/** @typedef {BattleOdds & {per_mille: number[][]}} BattlePage */

const [LEFT, RIGHT, TOP, FLOOR] = [38, 350, 4, 292];
const SHADES = 20;

/** @param {number} level From 0 to SHADES. */
const shadeOf = (level) => shade(level / SHADES, "oklab", "soft");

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
      ...shadedAreas(xs, ys, (column, row) =>
        shadeOf(Math.round((chances[row][column] * SHADES) / 1000)),
      ),
      ...shadedAreas([362, 372], scale, (_, level) => shadeOf(level)),
      ...[0, 50, 100].map((n) =>
        label(376, FLOOR - (n / 100) * (FLOOR - TOP - 8), `${n}%`, "start"),
      ),
      ...axes(ticks(xs), ticks(ys), [LEFT, RIGHT, FLOOR], ["Attackers", "Defenders"]),
    ]);
  }

  const heat = section("The chance to win", map.el, readout);
  return {
    instruction: "Every way that a battle can end.",
    settings: controls.els,
    stage: div("rw-plots", odds, heat, note),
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
