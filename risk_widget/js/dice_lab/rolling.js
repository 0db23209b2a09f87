// Predict, roll, compare.

/** @import { Chart } from "../components/charts.js" */
/** @import { Shell } from "../widget_shell.js" */
import {
  LEFT,
  TOP,
  WIDTH,
  barChart,
  caption,
  factList,
  figure,
  label,
  percentLines,
  section,
} from "../components/charts.js";
import { drawDice } from "../components/dice.js";
import { button, div, html, redraw, set, svg } from "../lib/dom.js";
import { count, finePercent } from "../text/words.js";
import { diceCounts, group, rollButtons, slider } from "./controls.js";

/**
 * All but the first four are there once there has been a roll.
 * @typedef {object} Run
 * @property {string} title
 * @property {number} rolls
 * @property {{attack: number[], defense: number[], won: boolean[]} | null} last
 * @property {{tally: string, title: string, edits: string, rolls: number}[]} others Tallies of other dice.
 * @property {number} win
 * @property {number} seen
 * @property {number[]} counts
 * @property {Chart} chart
 * @property {{rolls: number[], seen: number[], low: number[], high: number[]}} history Of winning every pair.
 */

const [HEIGHT, FLOOR] = [230, 196];
const EXACT = "A solid line is the exact chance.";
const USUAL =
  "At any one number of rolls, at least 95% of runs are within the gold whiskers and band.";

/**
 * How often the attacker has won every pair so far, inside the band.
 * @param {Run} run
 * @param {number | null} prediction
 * @param {string} whose
 */
export function convergence(
  { history: { rolls, seen, low, high }, win, chart },
  prediction,
  whose,
) {
  const decades = Math.max(1, Math.ceil(Math.log10(rolls.at(-1) ?? 1)));
  const x = (/** @type {number} */ n) => LEFT + (Math.log10(n) / decades) * (WIDTH - LEFT - 12);
  const y = (/** @type {number} */ chance) => FLOOR - chance * (FLOOR - TOP);
  const points = (/** @type {number[]} */ values) =>
    values.map((value, index) => `${x(rolls[index]).toFixed(1)},${y(value).toFixed(1)}`);
  const ticks = Array.from({ length: decades + 1 }, (_, power) =>
    label(x(10 ** power), FLOOR + 13, (10 ** power).toLocaleString("en", { notation: "compact" })),
  );
  const [guess, hidden] = [y(prediction ?? 0), prediction === null];
  return figure("The frequency after each roll", HEIGHT, [
    ...percentLines(1, y),
    svg("polygon", {
      class: "rw-band",
      hidden: !chart.bars[0].interval,
      points: [...points(low), ...points(high).reverse()].join(" "),
    }),
    svg("path", { class: "rw-exact", d: `M${LEFT} ${y(win)}H${WIDTH}` }),
    svg("path", { class: "rw-guess", hidden, d: `M${LEFT} ${guess}H${WIDTH}` }),
    label(WIDTH, guess < y(0.9) ? guess + 12 : guess - 4, hidden ? "" : whose, "end"),
    svg("polyline", { class: "rw-line", "data-tone": "attack", points: points(seen).join(" ") }),
    svg("circle", {
      "data-tone": "attack",
      cx: x(rolls.at(-1) ?? 1),
      cy: y(seen.at(-1) ?? 0),
      r: 3,
    }),
    ...ticks,
    label((LEFT + WIDTH) / 2, HEIGHT - 4, "Rolls"),
  ]);
}

/**
 * @param {Run} run
 * @param {number} prediction
 */
function drawRun(run, prediction) {
  if (!run.rolls) {
    const words = "Set your prediction, then roll. The exact chances appear with the first roll.";
    return [html("p", { class: "rw-empty" }, words)];
  }
  const { bars } = run.chart;
  return [
    section(
      `${run.title}, ${count(run.rolls, "time", "times")}`,
      barChart(run.chart, HEIGHT),
      factList(
        bars.map(({ label: name, chance, mark }, index) => [
          name,
          `${run.counts[index].toLocaleString("en")} = ${finePercent(chance)}, exactly ${finePercent(mark ?? 0)}`,
        ]),
      ),
    ),
    section(
      "The attacker wins every pair",
      convergence(run, prediction, "your prediction"),
      factList([
        ["You predicted", `${Math.round(100 * prediction)}%`],
        ["So far", finePercent(run.seen)],
        ["Exactly", finePercent(run.win)],
      ]),
    ),
    caption(bars[0].interval ? `${EXACT} ${USUAL}` : EXACT),
  ];
}

/**
 * @param {Shell} shell
 * @param {Run["others"]} tallies
 */
function drawOthers(shell, tallies) {
  const links = tallies.map(({ tally, title, edits, rolls }) =>
    button(
      `${count(rolls, "roll", "rolls")} of ${title}${edits && ", edited"}`,
      () => shell.ask("ReturnTo", { tally }),
      { class: "rw-step", title: edits },
    ),
  );
  return [caption("Other dice keep their tallies. Go back to:"), ...links];
}

/** @param {Shell} shell */
export function createRollPage(shell) {
  const prediction = slider(shell, "prediction", "Your prediction", {
    unit: "%",
    hint: "How often will the attacker win every pair?",
  });
  const controls = group(...diceCounts(shell), prediction);
  let atStake = "";
  const again = button(
    "Start again",
    () => shell.confirm("Start again", atStake, () => shell.ask("StartAgain")),
    { "data-slot": "end" },
  );
  const others = div("rw-tallies");
  const dice = html("div", { class: "rw-dice rw-thrown", role: "img" });
  const spoken = html("p", { class: "rw-spoken", role: "status" });
  const plots = div("rw-plots");
  return {
    instruction: "Predict, roll, and watch the frequencies close in.",
    settings: [...controls.els, rollButtons(shell, [1, 10, 10_000], false), dice, again, spoken],
    stage: html("div", {}, others, plots),
    /** @param {Run} run */
    show(run) {
      const { last, rolls } = run;
      const guess = shell.model.get("prediction") / 100;
      const faces = last ? `${last.attack.join(", ")} against ${last.defense.join(", ")}` : "";
      const tally = count(rolls, "roll", "rolls");
      atStake = `The tally of ${tally} will be lost.`;
      controls.show();
      set(prediction.input, { disabled: rolls > 0 }); // until the next start
      set(again, { hidden: !rolls });
      set(dice, { hidden: !last, "aria-label": `The last roll: ${faces}` });
      redraw(dice, [last, rolls], () =>
        last ? drawDice({ ...last, attacker: 0, defender: 1 }) : [],
      );
      redraw(spoken, rolls, () =>
        rolls ? [`${faces}. Every pair won in ${finePercent(run.seen)} of ${tally}.`] : [],
      );
      set(others, { hidden: !run.others.length });
      redraw(others, run.others, () => drawOthers(shell, run.others));
      redraw(plots, [run, guess], () => drawRun(run, guess));
    },
  };
}
