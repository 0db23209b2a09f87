// The action panel: the same nodes in every phase, so that focus is never dropped.

/** @import { Position } from "../types.js" */
/** @import { Offer } from "../state/commands.js" */
/** @import { Session } from "../state/table.js" */
import { button, html, isNotebookKey, redraw, set, setText } from "../lib/dom.js";
import { createDice } from "../panels/dice.js";
import { drawHeading } from "../state/headings.js";
import { createInputs } from "./inputs.js";

const SLOTS = /** @type {const} */ (["main", "other", "undo", "end"]);

/**
 * @param {Session} session
 * @param {() => void} openOdds
 */
export function createActions(session, openOdds) {
  const oddsButton = button("", openOdds, {
    class: "rw-aside rw-odds-button",
    title: "See the odds in full. Key: O",
    "aria-haspopup": "dialog",
    "aria-keyshortcuts": "o",
    hidden: true,
  });
  const [heading, aside] = [
    html("span", { class: "rw-title" }),
    html("span", { class: "rw-aside" }),
  ];
  const [attackerShare, defenderShare] = [html("i"), html("i")];
  const odds = html(
    "div",
    { class: "rw-odds", "aria-hidden": "true" },
    attackerShare,
    defenderShare,
  );
  const info = html("p", { class: "rw-info" });
  const [dice, inputs] = [createDice(), createInputs(session)];
  /** @type {Offer} */
  let offer = { heading: [], inputs: [] };

  const buttons = SLOTS.map((slot) =>
    button("", () => offer[slot]?.run(), { "data-slot": slot, hidden: true }),
  );
  inputs.amountField.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || isNotebookKey(event)) return;
    event.preventDefault();
    if (!event.repeat) offer.main?.run();
  });

  const el = html(
    "div",
    { class: "rw-actions", role: "group", "aria-label": "Actions" },
    html("div", { class: "rw-headline" }, heading, aside, oddsButton),
    odds,
    html("div", { class: "rw-middle" }, dice.el, info),
    inputs.el,
    html("div", { class: "rw-buttons" }, ...buttons),
  );
  inputs.show([]);

  return {
    el,
    /** The control that a keyboard player needs next, if the panel has it. */
    get firstControl() {
      if (offer.inputs.includes("amount")) return inputs.slider;
      return offer.main && !offer.main.disabled ? buttons[0] : null;
    },
    /** @param {string} key Returns whether it was a command's shortcut. */
    press(key) {
      if (key === "o" && offer.odds) {
        openOdds();
        return true;
      }
      const command = SLOTS.map((slot) => offer[slot]).find((each) => each?.key === key);
      if (command && !command.disabled) command.run();
      return Boolean(command);
    },
    /**
     * @param {Offer} shown
     * @param {Position} position
     */
    show(shown, position) {
      offer = shown;
      redraw(heading, offer.heading, () => drawHeading(offer.heading));
      set(heading, { title: offer.heading.join("") });
      for (const node of [aside, oddsButton]) {
        const words = (node === oddsButton) === Boolean(offer.odds) ? (offer.aside ?? []) : [];
        redraw(node, words, () => drawHeading(words));
        set(node, { hidden: !words.length });
      }
      redraw(info, offer.info ?? [], () => drawHeading(offer.info ?? []));
      set(attackerShare, { "data-seat": offer.odds?.attacker });
      set(defenderShare, { "data-seat": offer.odds?.defender });
      attackerShare.style.width = `${100 * (offer.odds?.chance ?? 0)}%`;
      const { lastRoll } = session;
      if (typeof offer.dice === "number") dice.showWaiting(offer.dice, position.turn);
      else if (offer.dice && lastRoll) dice.show(lastRoll.roll, position, lastRoll.number);
      set(dice.el, { hidden: !offer.dice });
      set(info, { hidden: Boolean(offer.dice) });
      inputs.show(offer.inputs);
      SLOTS.forEach((slot, index) => {
        const command = offer[slot];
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
