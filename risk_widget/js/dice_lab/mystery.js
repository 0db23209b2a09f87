// A die that may be loaded, and a test of it.

/** @import { Chart, Facts } from "../components/charts.js" */
/** @import { Shell } from "../widget_shell.js" */
import { barChart, caption, factList, section } from "../components/charts.js";
import { die } from "../components/dice.js";
import { button, div, html, redraw, set } from "../lib/dom.js";
import { count } from "../text/words.js";
import { rollButtons } from "./controls.js";

/**
 * @typedef {object} MysteryPage
 * @property {number} rolls
 * @property {number | null} last
 * @property {{is_right: boolean, text: string} | null} answer Once there has been a guess.
 * @property {Chart} [chart]
 * @property {{facts: Facts, note: string}} [test]
 */

const MEANING =
  "The p-value is the chance that a fair die strays at least this far. It is not the chance " +
  "that this die is fair. If you look after every batch and stop at the first small value, you " +
  "will accuse far more than one fair die in twenty.";

/** @param {MysteryPage} page */
function drawEvidence({ rolls, chart, test }) {
  if (!chart || !test)
    return [
      html("p", { class: "rw-empty" }, "Decide how many rolls would convince you, then roll."),
    ];
  return [
    section(
      count(rolls, "roll", "rolls"),
      barChart(chart, 230),
      caption(
        chart.bars[0].interval
          ? "A fair die's frequency is within a gold whisker at least 95% of the time."
          : "A line is the chance with a fair die.",
      ),
    ),
    section("The test of fairness", factList(test.facts), caption(test.note), caption(MEANING)),
  ];
}

/** @param {Shell} shell */
export function createMysteryPage(shell) {
  const shown = html("div", { class: "rw-dice rw-thrown", role: "img" });
  const guesses = ["Fair", "Loaded"].map((name) =>
    button(name, () => shell.ask("Guess", { answer: name.toLowerCase() })),
  );
  const verdict = html("p", { class: "rw-outcome", role: "status" });
  const stage = html("div", { class: "rw-plots", "aria-live": "polite" });
  /** @type {string | null} */
  let atStake = null;
  const replace = () => shell.ask("StartAgain", { is_mystery: true });
  return {
    instruction: "Half of these dice are loaded. Is this one?",
    settings: [
      shown,
      rollButtons(shell, [1, 10, 100, 1000], true),
      section("Your verdict", div("rw-buttons rw-wide", ...guesses), verdict),
      button("Another die", () => shell.confirm("Take another die", atStake, replace), {
        "data-slot": "end",
      }),
    ],
    stage,
    /** @param {MysteryPage} page */
    show(page) {
      const { last, rolls, answer } = page;
      atStake =
        rolls && !answer
          ? `You have given no verdict on this one. Its ${count(rolls, "roll", "rolls")} will be lost.`
          : null;
      set(shown, { "aria-label": last ? `The last roll: ${last}` : "Not rolled yet" });
      redraw(shown, [last, rolls], () => [die(last, 4, "won")]);
      for (const guess of guesses) set(guess, { "aria-disabled": Boolean(answer) && "true" });
      set(verdict, { "data-right": answer?.is_right });
      redraw(verdict, answer, () =>
        answer ? [html("b", {}, answer.is_right ? "Right. " : "Not so. "), answer.text] : [],
      );
      redraw(stage, [page.chart, page.test], () => drawEvidence(page));
    },
  };
}
