// Every seat's territories, armies, income and cards.

/** @import { Position } from "../messages.js" */
import { seatLabel } from "../components/badges.js";
import { div, html, redraw, set } from "../lib/dom.js";
import { NEUTRAL, isEliminated } from "../text/seats.js";
import { sum } from "../text/words.js";

const ROWS_WITH_ROOM = 6;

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
  if (Object.values(armies).includes(null)) return null; // fog may hide some
  const held = Object.keys(owner).filter((name) => owner[name] === NEUTRAL);
  return held.length ? [held.length, sum(held.map((name) => armies[name] ?? 0)), "", ""] : null;
}

/** @type {(position: Position, seat: number) => (string | number)[] | null} */
function figuresOf(position, seat) {
  const { territories, armies, income, cards } = position.seats[seat];
  if (isEliminated(position, seat)) return null;
  return [territories ?? "?", armies ?? "?", income === null ? "?" : `+${income}`, cards];
}

/** @type {(row: HTMLElement, name: string, style: string) => void} */
function addStyle(row, name, style) {
  const label = /** @type {Element} */ (row.querySelector(".rw-who [title]"));
  set(label, { title: `${name} plays as a ${style}` });
  label.after(html("span", { class: "rw-style" }, style));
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
     * @param {(string | null)[]} styles Of the bots, by seat.
     */
    show(position, turn, styles = []) {
      const { seats, rules } = position;
      const [neutral, sides] = [neutralFigures(position), rules.teams ?? seats.length];
      set(body, { "data-crowded": seats.length + Number(Boolean(neutral)) > ROWS_WITH_ROOM });
      const inTeams = [...seats.keys()].sort((a, b) => (a % sides) - (b % sides));
      redraw(body, [seats, neutral, turn, sides, styles], () => [
        ...inTeams.map((seat) => {
          const row = seatRow(seat, seats[seat].name, figuresOf(position, seat), seat === turn);
          const { misses } = seats[seat];
          const title = misses && `Turns missed in a row: ${misses}`;
          set(row, { "data-team-start": rules.teams && seat < sides, title });
          const style = styles[seat];
          if (style) addStyle(row, seats[seat].name, style);
          return row;
        }),
        ...(neutral ? [seatRow(NEUTRAL, "Neutral", neutral)] : []),
      ]);
    },
  };
}
