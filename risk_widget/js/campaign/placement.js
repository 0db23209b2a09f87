// The new units that are still to be placed.

/** @import { Command } from "../battle_board/parts.js" */
/** @import { CampaignState } from "./state.js" */
import { button, div, redraw, set } from "../lib/dom.js";
import { createRows } from "./rows.js";

const MOST_BUTTONS = 8;

/** @param {CampaignState} state */
export function createPlacement(state) {
  const [rows, sites] = [createRows(), div("rw-places")];
  const el = div("rw-section", rows.el, sites);
  return {
    el,
    /** @returns {Command[]} */
    commands() {
      const isDone = !Object.keys(state.position.purchases).length;
      return [
        {
          label: isDone ? "End the turn" : "Place the rest and end",
          run: () => state.play("EndPhase"),
        },
      ];
    },
    show() {
      const { prompt, position, basket } = state;
      set(el, { hidden: !prompt?.sites });
      if (!prompt?.sites) return;
      const shown = Object.entries(position.purchases).map(([unit, most]) => ({
        unit,
        label: state.board?.units[unit].label,
        note: Object.keys(prompt.sites?.[unit] ?? {}).length ? `of ${most}` : "no room anywhere",
        number: basket[unit] ?? 0,
        most,
        onSet: (/** @type {number} */ number) => ((basket[unit] = number), state.changed()),
      }));
      rows.show(shown, position.power);
      const names = [...state.targets.keys()].slice(0, MOST_BUTTONS);
      redraw(sites, names, () =>
        names.map((name) => button(name, () => state.send(name), { class: "rw-step" })),
      );
    },
  };
}
