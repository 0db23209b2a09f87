// Every seat's territories, armies, income and cards.

/** @import { Position } from "../types.js" */
import { badge } from "../lib/badges.js";
import { html, redraw } from "../lib/dom.js";
import { NEUTRAL } from "../lib/seats.js";

/**
 * @param {number} seat
 * @param {string} name
 * @param {(string | number)[] | null} figures None for a seat that is out.
 * @param {boolean} isPlaying
 */
function row(seat, name, figures, isPlaying) {
  const label = html("span", { class: "rw-who" }, badge(seat), html("span", { title: name }, name));
  const cells = figures
    ? figures.map((figure) => html("td", {}, String(figure)))
    : [html("td", { colspan: 4 }, "eliminated")];
  const attributes = { "aria-current": isPlaying && "true", "data-out": !figures };
  return html("tr", attributes, html("th", { scope: "row" }, label), ...cells);
}

/** @param {Position} position */
function neutralFigures({ owner, armies }) {
  const held = Object.keys(owner).filter((name) => owner[name] === NEUTRAL);
  return held.length
    ? [held.length, held.reduce((sum, name) => sum + armies[name], 0), "", ""]
    : null;
}

export function createScoreboard() {
  const columns = ["Player", "Land", "Armies", "Income", "Cards"];
  const head = html("tr", {}, ...columns.map((name) => html("th", { scope: "col" }, name)));
  const body = html("tbody");
  const table = html("table", { "aria-label": "Scoreboard" }, html("thead", {}, head), body);
  return {
    el: html("div", { class: "rw-score" }, table),
    /**
     * @param {Position} position
     * @param {number} turn
     */
    show(position, turn) {
      const neutral = neutralFigures(position);
      redraw(body, [position.seats, neutral, turn], () => [
        ...position.seats.map(({ name, territories, armies, income, cards }, seat) =>
          row(
            seat,
            name,
            territories ? [territories, armies, `+${income}`, cards] : null,
            seat === turn,
          ),
        ),
        ...(neutral ? [row(NEUTRAL, "Neutral", neutral, false)] : []),
      ]);
    },
  };
}
