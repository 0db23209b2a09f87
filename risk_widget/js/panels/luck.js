// The luck meter, and every seat's luck behind it.

/** @import { Luck } from "../messages.js" */
/** @import { Dialog } from "../components/dialog.js" */
/** @import { TableState } from "../state/table.js" */
import { caption } from "../components/charts.js";
import { button, div, html, redraw, set } from "../lib/dom.js";
import { percent } from "../text/words.js";
import { seatRow, tableHead } from "./scoreboard.js";

const EXPLANATION =
  "Luck is the pairs of dice won, in attack and defense, beyond what fair dice win on average in " +
  "the same rolls. Each saved an army and cost the enemy one. The meter shows the share of fair " +
  "dice that would have done worse: one seat in ten ends below 5% or above 95%.";

/** @param {number} armies */
export function signed(armies) {
  const size = Math.abs(armies).toFixed(Math.abs(armies) < 100 ? 1 : 0);
  return Number(size) ? `${armies > 0 ? "+" : "−"}${size}` : size;
}

/** @param {Luck} luck */
function meter({ percentile }) {
  const fill = html("i", { "data-lucky": percentile > 0.5 });
  fill.style.left = `${100 * Math.min(percentile, 0.5)}%`;
  fill.style.width = `${100 * Math.abs(percentile - 0.5)}%`;
  return html("span", { class: "rw-meter", "aria-hidden": "true" }, fill);
}

/**
 * @param {Dialog} dialog
 * @param {TableState} state
 */
export function createLuck(dialog, state) {
  function open() {
    if (!state.frame) return;
    const { luck, position, me, watched } = state.frame;
    const isHidden = (/** @type {number} */ seat) =>
      position.rules.fog && position.winner === null && (seat !== me || watched);
    const rows = luck.flatMap((each, seat) =>
      isHidden(seat)
        ? []
        : seatRow(seat, position.seats[seat].name, [
            each.rolls.toLocaleString("en"),
            signed(each.armies),
            meter(each),
            each.rolls ? percent(each.percentile) : "–",
          ]),
    );
    const head = tableHead("Player", "Rolls", "Luck", "", "Luckier than");
    const table = html("table", {}, head, html("tbody", {}, ...rows));
    const body = [div("rw-score", table), caption(EXPLANATION)];
    dialog.open({ title: "The luck of the dice", kind: "luck", body });
  }

  const el = button("", open, { class: "rw-luck", "aria-haspopup": "dialog", hidden: true });
  return {
    el,
    show() {
      const { frame } = state;
      const mine = frame && !frame.watched ? frame.luck[state.me] : null;
      const words = mine?.rolls
        ? `Luck: ${signed(mine.armies)} armies, luckier than ${percent(mine.percentile)} of fair dice`
        : "Luck";
      set(el, { hidden: !frame, "aria-label": words, title: words });
      redraw(el, mine, () => [
        "Luck",
        ...(mine ? [meter(mine), html("b", {}, signed(mine.armies))] : []),
      ]);
    },
  };
}
