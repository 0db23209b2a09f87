// Small parts that the board's pages share.

/** @import { Odds, Shown } from "./types.js" */
import { chanceBar } from "../components/charts.js";
import { button, div, focusIn, html, set, setText } from "../lib/dom.js";
import { logLine } from "../panels/log.js";

export const STALLED = "The bot could not go on. Try again, or choose its side under You play.";

/**
 * @param {Shown<unknown>} shown
 * @param {string | null} power
 */
export function seatOf({ colors }, power) {
  return Object.keys(colors).indexOf(power ?? "");
}

/**
 * A number between two buttons.
 * @param {string} label
 * @param {(number: number) => void} onSet
 */
export function stepper(label, onSet) {
  const input = html("input", { type: "number", min: 0, "aria-label": label });
  let [value, limit] = [0, 0];

  /** @param {number} wanted */
  function change(wanted) {
    value = input.valueAsNumber = Math.max(0, Math.min(limit, Math.round(wanted) || 0));
    onSet(value);
  }

  // The arrow keys do their job in the field, so Tab passes them by.
  const [less, more] = [-1, 1].map((by) =>
    button(by < 0 ? "−" : "+", () => change(value + by), {
      class: "rw-step",
      tabindex: -1,
      "data-repeats": true,
      "aria-label": `${label}: one ${by < 0 ? "fewer" : "more"}`,
    }),
  );
  input.addEventListener("change", () => change(input.valueAsNumber));
  return {
    el: html("span", { class: "rw-stepper" }, less, input, more),
    /** @type {(number: number, most: number) => void} */
    show(number, most) {
      if (number !== value || !input.value) input.valueAsNumber = number;
      [value, limit] = [number, most];
      set(input, { max: most, "data-none": !number });
    },
  };
}

/**
 * @param {string} title
 * @param {Odds} odds
 */
export function drawChances(title, { trouble, captures, aim, shares }) {
  if (trouble) return [html("b", {}, title), html("p", { class: "rw-warning" }, trouble)];
  return chanceBar(title, captures, aim, shares);
}

/** @param {string} title */
export function createLines(title) {
  const list = html("ol", { tabindex: 0, role: "log", "aria-label": title });
  new ResizeObserver(() => list.scrollTo({ top: list.scrollHeight })).observe(list);
  return {
    el: div("rw-log", div("rw-heading", title), list),
    /** @param {[seat: number | null, text: string][]} lines */
    show(lines) {
      // Only new lines are added, so that a screen reader says only those.
      let kept = 0;
      while (kept < lines.length && list.children[kept]?.textContent === lines[kept][1]) kept++;
      if (kept === lines.length && kept === list.children.length) return;
      while (list.children.length > kept) list.lastChild?.remove();
      list.append(...lines.slice(kept).map((line) => logLine(...line)));
      requestAnimationFrame(() => list.scrollTo({ top: list.scrollHeight }));
    },
  };
}

/** @typedef {{label: string, run: () => void, slot?: string, disabled?: boolean}} Command */

/** Buttons that are kept from step to step, so that the focus stays on the first. */
export function createCommands() {
  const el = div("rw-buttons rw-commands");
  /** @type {Command[]} */
  let commands = [];

  /** @param {number} index */
  function slot(index) {
    return button("", () => commands[index].disabled || commands[index].run());
  }

  return {
    el,
    focus: () => el.querySelector("button")?.focus({ preventScroll: true }),
    /** @param {Command[]} shown */
    show(shown) {
      commands = shown;
      while (el.children.length < shown.length) el.append(slot(el.children.length));
      const buttons = [...el.querySelectorAll("button")];
      if (buttons.slice(shown.length).some((node) => node === focusIn(el))) buttons[0].focus();
      buttons.forEach((node, index) => {
        const { label = "", slot: kind = index ? "other" : "main", disabled } = shown[index] ?? {};
        setText(node, label);
        set(node, { hidden: !label, "data-slot": kind, "aria-disabled": disabled && "true" });
      });
    },
  };
}
