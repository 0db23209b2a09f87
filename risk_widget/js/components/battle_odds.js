// The odds of one battle, at the table and in the lab.

/** @import { Chart, Facts } from "./charts.js" */
import { barChart, chanceBar, factList } from "./charts.js";

/**
 * table/risk/prompts.py makes it.
 * @typedef {object} BattleOdds
 * @property {string} title
 * @property {number} win
 * @property {Facts} facts
 * @property {Chart} chart
 * @property {string} note
 */

/** @param {BattleOdds} odds */
export function drawBattle({ title, win, chart, facts }) {
  const headline = chanceBar(title, win, "win", [win, 0, 1 - win]);
  return [...headline, barChart(chart, 190), factList(facts)];
}
