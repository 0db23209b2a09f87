// The small controls of the action panel. Each is built once and shown in the phases that need it.

/** @import { TableState } from "../state/table.js" */
import { plainChoices, segments } from "../components/segments.js";
import { button, checkbox, div, html, redraw, set, setText } from "../lib/dom.js";
import { SPEEDS } from "../state/playback.js";
import { count } from "../text/words.js";

const BATCHES = [...plainChoices(1, 3, 5, 10), { value: Infinity, label: "All" }];

/**
 * @param {string} label
 * @param {Node[]} controls
 */
function field(label, ...controls) {
  return div("rw-field", html("span", { "aria-hidden": "true" }, label), ...controls);
}

/**
 * A number that stays in its range, however it is typed.
 * @param {"number" | "range"} type
 * @param {string} label
 * @param {(value: number) => void} onInput
 */
function numberInput(type, label, onInput) {
  const el = html("input", { type, "aria-label": label });
  let value = 0;
  el.addEventListener("input", () => {
    const typed = Math.round(el.valueAsNumber);
    if (Number.isNaN(typed)) return;
    value = Math.max(Number(el.min), Math.min(Number(el.max), typed));
    onInput(value);
  });
  el.addEventListener("change", () => (el.valueAsNumber = value));
  return {
    el,
    /** @type {(now: number, min: number, max: number) => void} */
    show(now, min, max) {
      set(el, { min, max });
      // "1" on the way to "12" may be out of range, so what is being typed is left alone.
      const isTyping = type === "number" && el.matches(":focus") && !(el.valueAsNumber > max);
      if (!isTyping) el.valueAsNumber = now;
      value = now;
    },
  };
}

/** @param {TableState} state */
export function createInputs(state) {
  /** @type {(name: "batch" | "diceWanted" | "defenseDice" | "amount" | "bonus") => (value: any) => void} */
  const choosing = (name) => (value) =>
    state.choose((choices) => Object.assign(choices, { [name]: value }));
  const batch = segments("Armies a click", choosing("batch"));
  const dice = segments("Dice to roll", choosing("diceWanted"));
  const defense = segments("Dice to defend with", choosing("defenseDice"));
  const speed = segments("Speed of the bots' moves", (value) => state.setOption("speed", value));
  const keep = numberInput("number", "Armies that a blitz keeps", (value) =>
    state.choose((choices) => Object.assign(choices, { keep: value, keepChances: null })),
  );
  const slider = numberInput("range", "Armies to move", choosing("amount"));
  const typed = numberInput("number", "Number of armies to move", choosing("amount"));
  const bonus = html("select", { "aria-label": "Territory for the bonus" });
  const bonusSize = html("span");
  bonus.addEventListener("change", () => choosing("bonus")(bonus.value));
  const always = checkbox("Always defend with the most dice", "rw-field", (isOn) =>
    state.setOption("always_defend_most", isOn),
  );
  const range = () => [
    state.prompt?.least ?? 1,
    state.prompt?.most ?? state.choices.source?.most ?? 1,
  ];
  const [fewest, most] = ["Fewest", "Most"].map((label, end) =>
    button(label, () => choosing("amount")(range()[end]), { class: "rw-link", tabindex: -1 }),
  );

  const fields = {
    batch: field("Each click", batch.el),
    bonus: html("label", { class: "rw-field rw-bonus" }, bonusSize, bonus),
    dice: field("Dice", dice.el),
    defense: field("Dice", defense.el),
    keep: field("Blitz keeps", keep.el),
    amount: div("rw-field rw-amount", fewest, slider.el, most, typed.el),
    always: always.el,
    speed: field("Speed", speed.el),
  };

  return {
    el: div("rw-inputs", ...Object.values(fields)),
    slider: slider.el,
    amountField: fields.amount,
    /** @param {string[]} wanted */
    show(wanted) {
      const { choices, model } = state;
      for (const [name, node] of Object.entries(fields))
        set(node, { hidden: !wanted.includes(name) });
      batch.show(BATCHES, choices.batch);
      const mostDice = choices.source?.dice ?? 3;
      dice.show(
        [1, 2, 3]
          .slice(0, state.frame?.position.rules.dice?.attack)
          .map((value) => ({ value, label: String(value), disabled: value > mostDice })),
        choices.dice,
      );
      defense.show(
        plainChoices(...[1, 2, 3].slice(0, state.prompt?.most_dice ?? 2)),
        choices.defense,
      );
      speed.show(plainChoices(...Object.keys(SPEEDS)), model.get("speed"));
      keep.show(choices.keep, 1, choices.source?.most ?? 1);
      const [least, greatest] = range();
      for (const input of [slider, typed]) input.show(choices.amount, least, greatest);
      const bonuses = choices.cardSet?.bonuses ?? [];
      const bonusArmies = state.frame?.position.rules.territory_bonus ?? 0;
      setText(bonusSize, `Card bonus: ${count(bonusArmies)} on`);
      redraw(bonus, bonuses, () => bonuses.map((name) => html("option", { value: name }, name)));
      bonus.value = choices.bonusTerritory ?? "";
      always.input.checked = model.get("always_defend_most");
    },
  };
}
