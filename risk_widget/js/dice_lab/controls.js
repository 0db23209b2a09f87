// Controls that are each bound to one of the lab's traits.

/** @import { Choice } from "../components/segments.js" */
/** @import { Shell } from "../widget_shell.js" */
import { plainChoices, segments } from "../components/segments.js";
import { button, div, html, set, setText } from "../lib/dom.js";

const MOST_ARMIES = 100;
const DICE = plainChoices(1, 2, 3, 4, 5);

/**
 * @param {Shell} shell
 * @param {string} trait
 * @param {string} label
 * @param {{min?: number, max?: number, unit?: string, hint?: string}} [options]
 */
export function slider(shell, trait, label, { min = 0, max = MOST_ARMIES, unit = "", hint } = {}) {
  const input = html("input", { type: "range", min, max, "aria-label": label });
  const value = html("b");
  input.addEventListener("input", () => shell.change({ [trait]: input.valueAsNumber }));
  const hints = hint ? [html("small", {}, hint)] : [];
  return {
    input,
    el: html("label", { class: "rw-slider" }, html("span", {}, label), value, input, ...hints),
    /** @param {number} [most] */
    show(most) {
      set(input, { max: most ?? max });
      input.valueAsNumber = shell.model.get(trait);
      // A cell can set more than the slider reaches. The kernel stops at a given `most` too.
      setText(value, `${most === undefined ? shell.model.get(trait) : input.value}${unit}`);
    },
  };
}

/**
 * @param {Shell} shell
 * @param {string} trait
 * @param {string} label
 * @param {Choice[]} choices
 */
export function choice(shell, trait, label, choices) {
  const row = segments(label, (value) => shell.change({ [trait]: value }));
  return {
    el: div("rw-choice", html("span", {}, label), row.el),
    show: () => row.show(choices, shell.model.get(trait)),
  };
}

/** @param {{el: HTMLElement, show: () => void}[]} controls */
export function group(...controls) {
  return {
    els: controls.map((control) => control.el),
    show: () => controls.forEach((control) => control.show()),
  };
}

/** @param {Shell} shell */
export function diceCounts(shell) {
  return [
    choice(shell, "attack_dice", "Attack dice", DICE),
    choice(shell, "defense_dice", "Defense dice", DICE),
  ];
}

/** @param {Shell} shell */
export function armySliders(shell) {
  return [
    slider(shell, "attackers", "Attackers", {
      min: 1,
      hint: "Without the army that stays at home",
    }),
    slider(shell, "defenders", "Defenders", { min: 1 }),
  ];
}

/**
 * @param {Shell} shell
 * @param {number[]} amounts
 * @param {boolean} isMystery
 */
export function rollButtons(shell, amounts, isMystery) {
  const buttons = amounts.map((times, index) =>
    button(
      `${index ? "" : "Roll "}${times.toLocaleString("en")}`,
      () => shell.ask("RollDice", { times, is_mystery: isMystery }),
      {
        "data-slot": index ? "other" : "main",
        "data-repeats": true,
        "aria-label": `Roll ${times.toLocaleString("en")}`,
      },
    ),
  );
  return div("rw-buttons rw-wide", ...buttons);
}
