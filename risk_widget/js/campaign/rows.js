// A list of unit types, each with a number to set. Rows are kept, so that the focus stays.

import { unitIcon } from "../battle_board/icons.js";
import { stepper } from "../battle_board/parts.js";
import { div, html, redraw, set } from "../lib/dom.js";

/**
 * @typedef {object} Row
 * @property {string} unit
 * @property {string} label
 * @property {string} note
 * @property {number} number
 * @property {number} most
 * @property {(number: number) => void} onSet
 */

export function createRows() {
  const el = div("rw-unit-rows");
  /** @type {ReturnType<typeof stepper>[]} */
  let steppers = [];
  /** @type {Row[]} */
  let rows = [];
  return {
    el,
    /** @type {(shown: Row[], seat: number) => void} */
    show(shown, seat) {
      rows = shown;
      set(el, { "data-seat": seat });
      redraw(
        el,
        rows.map(({ unit, label, note }) => [unit, label, note]),
        () => {
          steppers = rows.map(({ label, note }, index) =>
            stepper(`${label} (${note})`, (number) => rows[index].onSet(number)),
          );
          return rows.map(({ unit, label, note }, index) =>
            div(
              "rw-row",
              unitIcon(unit),
              html("span", {}, label, html("small", {}, note)),
              steppers[index].el,
            ),
          );
        },
      );
      rows.forEach(({ number, most }, index) => steppers[index].show(number, most));
    },
  };
}
