// Choosing a game: a few presets, each with a sentence, and the options behind them.

/** @import { ModeList } from "../messages.js" */
/** @import { Rules } from "../types.js" */
/** @import { RuleOption } from "./rule_options.js" */
import { checkbox, div, html, redraw, set, setText } from "../lib/dom.js";
import { inBrief } from "../text/rules.js";
import { capitalized } from "../text/words.js";
import { RULE_OPTIONS, changed, valueOf } from "./rule_options.js";
import { segments } from "./segments.js";

/** @type {(a: unknown, b: unknown) => boolean} */
const isSame = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/**
 * @param {RuleOption} option
 * @param {(value: unknown) => void} onChoose
 */
export function createOption({ label, choices }, onChoose) {
  if (!choices) {
    const { el, input } = checkbox(label, "rw-check", onChoose);
    return { el, show: (/** @type {unknown} */ value) => void (input.checked = Boolean(value)) };
  }
  const select = html("select", { "aria-label": label });
  let offered = choices;
  select.addEventListener("change", () => onChoose(offered[select.selectedIndex][0]));
  return {
    el: html("label", { class: "rw-select" }, html("span", {}, label), select),
    /** @param {unknown} value One that was given in a cell is offered too. */
    show(value) {
      if (!offered.some(([each]) => isSame(each, value)))
        offered = [...choices, [value, [value].flat().join(", ")]];
      redraw(select, offered, () => offered.map(([, words]) => html("option", {}, words)));
      select.selectedIndex = offered.findIndex(([each]) => isSame(each, value));
    },
  };
}

/**
 * @param {ModeList} modes
 * @param {Rules} start
 * @param {object} table
 * @param {() => number} table.seats
 * @param {(fitting: number[] | null) => void} table.onChange Given a preset's numbers of seats.
 */
export function createModePicker({ presets, defaults }, start, { seats, onChange }) {
  const whole = (/** @type {Rules} */ rules) => ({ ...defaults, ...rules });
  let rules = whole(start);
  /** Without the options that are at their defaults, apart from those that a preset always has. */
  const stated = () =>
    Object.fromEntries(
      Object.entries(rules).filter(
        ([name, value]) => name in presets[0].rules || !isSame(value, defaults[name]),
      ),
    );
  const sentence = html("small", { role: "status" });
  const titles = segments("Game", (index) => {
    rules = whole(presets[index].rules);
    onChange(presets[index].seats);
    show();
  });
  titles.el.classList.add("rw-presets");
  const options = RULE_OPTIONS.map((option) => ({
    ...option,
    ...createOption(option, (value) => {
      rules = changed(rules, { name: option.name, value }, defaults, seats());
      onChange(null);
      show();
    }),
  }));
  const more = html(
    "details",
    { class: "rw-more" },
    html("summary", {}, "More options"),
    div("rw-option-grid", ...options.filter((each) => each.choices).map((each) => each.el)),
    div("rw-option-grid", ...options.filter((each) => !each.choices).map((each) => each.el)),
  );

  function show() {
    const chosen = presets.findIndex((preset) => isSame(whole(preset.rules), rules));
    titles.show(
      presets.map(({ title }, value) => ({ value, label: title })),
      chosen,
    );
    const own = `${capitalized(inBrief(stated(), seats()).join(", "))}.`;
    setText(sentence, presets[chosen]?.sentence ?? own);
    for (const option of options) {
      set(option.el, { hidden: option.applies && !option.applies(rules, seats()) });
      option.show(valueOf(rules, option.name));
    }
  }

  show();
  return { presets: div("rw-mode", titles.el, sentence), more, rules: stated, show };
}

/**
 * The number of seats that a preset can be played with, as near as can be to the present one.
 * @param {number[]} fitting
 * @param {number} seats
 */
export const fitted = (fitting, seats) => fitting.find((each) => each >= seats) ?? seats;
