// The odds of one battle, at the table and in the lab.

/** @import { Chart, Facts } from "../lib/charts.js" */
import { barChart, factList, shareBar } from "../lib/charts.js";
import { html } from "../lib/dom.js";
import { finePercent } from "../lib/words.js";

/**
 * table/risk/dice.py makes it.
 * @typedef {object} BattleOdds
 * @property {string} title
 * @property {number} win
 * @property {Facts} facts
 * @property {Chart} chart
 * @property {string} note
 */

/** @param {BattleOdds} odds */
export function drawBattle({ title, win, chart, facts }) {
  const chance = html("span", { class: "rw-aside" }, html("b", {}, finePercent(win)), " to win");
  return [
    html("div", { class: "rw-headline" }, html("b", {}, title), chance),
    shareBar([
      ["attack", win],
      ["defense", 1 - win],
    ]),
    barChart(chart, 190),
    factList(facts),
  ];
}
