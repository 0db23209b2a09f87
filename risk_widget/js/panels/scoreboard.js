// Every seat's territories, armies, income and cards.

/** @import { Position } from "../messages.js" */
import { seatLabel } from "../components/badges.js";
import { div, html, redraw } from "../lib/dom.js";
import { NEUTRAL } from "../text/seats.js";
import { sum } from "../text/words.js";

/**
 * @param {number} seat
 * @param {string} name
 * @param {(Node | string | number)[] | null} figures None for a seat that is out.
 */
export function seatRow(seat, name, figures, isPlaying = false) {
  const cells = figures
    ? figures.map((figure) => html("td", {}, typeof figure === "number" ? String(figure) : figure))
    : [html("td", { colspan: 4 }, "eliminated")];
  const attributes = { "aria-current": isPlaying && "true", "data-out": !figures };
  return html("tr", attributes, html("th", { scope: "row" }, seatLabel(seat, name)), ...cells);
}

/** @param {string[]} columns */
export function tableHead(...columns) {
  return html(
    "thead",
    {},
    html("tr", {}, ...columns.map((name) => html("th", { scope: "col" }, name))),
  );
}

/** @param {Position} position */
function neutralFigures({ owner, armies }) {
  const held = Object.keys(owner).filter((name) => owner[name] === NEUTRAL);
  return held.length ? [held.length, sum(held.map((name) => armies[name])), "", ""] : null;
}

export function createScoreboard() {
  const head = tableHead("Player", "Land", "Armies", "Income", "Cards");
  const body = html("tbody");
  const table = html("table", { "aria-label": "Scoreboard" }, head, body);
  return {
    el: div("rw-score", table),
    /**
     * @param {Position} position
     * @param {number} turn
     */
    show(position, turn) {
      const neutral = neutralFigures(position);
      redraw(body, [position.seats, neutral, turn], () => [
        ...position.seats.map(({ name, territories, armies, income, cards }, seat) => {
          const figures = territories ? [territories, armies, `+${income}`, cards] : null;
          return seatRow(seat, name, figures, seat === turn);
        }),
        ...(neutral ? [seatRow(NEUTRAL, "Neutral", neutral)] : []),
      ]);
    },
  };
}
