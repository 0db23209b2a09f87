// The action panel: the same nodes in every phase, so that focus is never dropped.

/** @import { Position } from "../messages.js" */
/** @import { Command, Commands } from "../state/commands.js" */
/** @import { TableState } from "../state/table.js" */
import { createDice } from "../components/dice.js";
import { button, div, html, set, setRichText, setText } from "../lib/dom.js";
import { isNotebookKey } from "../lib/root.js";
import { createInputs } from "./inputs.js";

const SLOTS = /** @type {const} */ (["main", "other", "undo", "end"]);

const run = (/** @type {Command | undefined} */ command) => command?.disabled || command?.run();

/**
 * @param {TableState} state
 * @param {() => void} openOdds
 */
export function createActions(state, openOdds) {
  const oddsButton = button("", openOdds, {
    class: "rw-aside rw-odds-button",
    title: "See the odds in full. Key: O",
    "aria-haspopup": "dialog",
    "aria-keyshortcuts": "o",
    hidden: true,
  });
  const heading = html("span", { class: "rw-title" });
  const aside = html("span", { class: "rw-aside" });
  const [attackerShare, defenderShare] = [html("i"), html("i")];
  const odds = html(
    "div",
    { class: "rw-odds", "aria-hidden": "true" },
    attackerShare,
    defenderShare,
  );
  const info = html("p", { class: "rw-info" });
  const [dice, inputs] = [createDice(), createInputs(state)];
  /** @type {Commands} */
  let commands = { heading: [], inputs: [] };

  const buttons = SLOTS.map((slot) =>
    button("", () => run(commands[slot]), { "data-slot": slot, hidden: true }),
  );
  inputs.amountField.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || isNotebookKey(event)) return;
    event.preventDefault();
    if (!event.repeat) run(commands.main);
  });

  const el = html(
    "div",
    { class: "rw-actions", role: "group", "aria-label": "Actions" },
    div("rw-headline", heading, aside, oddsButton),
    odds,
    div("rw-middle", dice.el, info),
    inputs.el,
    div("rw-buttons", ...buttons),
  );
  inputs.show([]);

  return {
    el,
    /** The control that a keyboard player needs next, if the panel has it. */
    get firstControl() {
      if (commands.inputs.includes("amount")) return inputs.slider;
      return commands.main && !commands.main.disabled ? buttons[0] : null;
    },
    /** @param {string} key Returns whether it was a command's shortcut. */
    press(key) {
      if (key === "o" && commands.odds) {
        openOdds();
        return true;
      }
      const command = SLOTS.map((slot) => commands[slot]).find((each) => each?.key === key);
      run(command);
      return Boolean(command);
    },
    /**
     * @param {Commands} shown
     * @param {Position} position
     */
    show(shown, position) {
      commands = shown;
      setRichText(heading, commands.heading);
      set(heading, { title: commands.heading.join("") });
      for (const node of [aside, oddsButton]) {
        const words =
          (node === oddsButton) === Boolean(commands.odds) ? (commands.aside ?? []) : [];
        setRichText(node, words);
        set(node, { hidden: !words.length });
      }
      setRichText(info, commands.info ?? []);
      set(attackerShare, { "data-seat": commands.odds?.attacker });
      set(defenderShare, { "data-seat": commands.odds?.defender });
      attackerShare.style.width = `${100 * (commands.odds?.chance ?? 0)}%`;
      const { lastRoll } = state;
      if (typeof commands.dice === "number") dice.showWaiting(commands.dice, position.turn);
      else if (commands.dice && lastRoll) dice.show(lastRoll.roll, position, lastRoll.number);
      set(dice.el, { hidden: !commands.dice });
      set(info, { hidden: Boolean(commands.dice) });
      inputs.show(commands.inputs);
      SLOTS.forEach((slot, index) => {
        const command = commands[slot];
        setText(buttons[index], command?.label ?? "");
        set(buttons[index], {
          hidden: !command,
          disabled: command?.disabled,
          "data-cup": command?.isCup,
          "data-repeats": command?.repeats,
          "aria-keyshortcuts": command?.key || null,
          title: command?.key ? `Key: ${command.key.toUpperCase()}` : null,
        });
      });
    },
  };
}
