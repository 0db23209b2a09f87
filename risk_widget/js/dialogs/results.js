// The dialogs that end a game.

/** @import { Position, RiskFrame } from "../messages.js" */
/** @import { Dialog } from "../components/dialog.js" */
/** @import { TableState } from "../state/table.js" */
import { badge, seatLabel } from "../components/badges.js";
import { askFirst } from "../components/dialog.js";
import { button, div, html } from "../lib/dom.js";
import { isEliminated, isOver, nameOf, teamOf, winners } from "../text/seats.js";
import { clockTime, count, listed, sum } from "../text/words.js";
import { openNewGame } from "./new_game.js";

const MOST_MISSES = 3;

/**
 * @param {Dialog} dialog
 * @param {TableState} state
 */
export function openResign(dialog, state) {
  const text = "It counts as a loss. A bot takes over your seat, and you can watch to the end.";
  const words = { title: "Resign this game?", text, no: "Keep playing", yes: "Resign" };
  askFirst(dialog, words, () => {
    dialog.close(); // first, or it would close the result that follows
    state.ask("Resign");
  });
}

/**
 * @param {Position} position
 * @param {number[]} side The winners.
 */
function howItWasWon(position, side) {
  const { rules, seats, round } = position;
  const who = listed(side.map((seat) => nameOf(position, seat)));
  /** @type {Record<string, string>} */
  const feats = {
    missions: `completed ${who === "You" ? "your" : "a secret"} mission`,
    capitals: "took the capitals",
    fortress: "took every capital",
    percent: `took ${rules.percent ?? 70}% of the map`,
  };
  const isAlone = seats.every((_, seat) => side.includes(seat) || isEliminated(position, seat));
  if (isAlone) return `${who} outlasted every rival.`;
  if (round === rules.round_limit) return `${who} led when the game ended in its last round.`;
  return `${who} ${feats[rules.goal]}.`;
}

/**
 * Victory, defeat, or the end of a game that the player was watching.
 * @param {Dialog} dialog
 * @param {TableState} state
 * @param {RiskFrame} frame
 * @param {() => void} review
 */
export function openResult(dialog, state, { position, watched, seconds, move, missions }, review) {
  const [resigned, hasEnded] = [state.hasResigned, isOver(position)];
  const { winner, round, seats } = position;
  const side = winners(position);
  const own = state.latest?.screen?.players ?? (resigned || watched ? [] : [state.me]);
  const isVictory = own.some((seat) => side.includes(seat));
  const hasHope =
    !hasEnded && teamOf(position, state.me).some((seat) => !isEliminated(position, seat));
  let story = resigned ? "You resigned, and a bot has your seat." : "You have no territory left.";
  if (!resigned && move) story = `${nameOf(position, move.seat)} took your last territory.`;
  if (seats[state.me].misses === MOST_MISSES) story = "You have missed three turns running.";
  if (hasHope && !resigned) story += " Your team plays on, and you share any win.";
  if (winner !== null) story = howItWasWon(position, side);
  if (side.includes(state.me) && resigned)
    story = "You had resigned, and the bot in your seat won.";
  if (position.stalemate) story = "Nobody has an income or an army to spare, so nobody can win.";
  let lost = state.isWatching ? "Game over" : hasHope && !resigned ? "Out" : "Defeat";
  if (position.stalemate) lost = "Stalemate";
  const figures = [`Round ${round}`, ...(watched ? [] : [clockTime(seconds)])];
  if (winner !== null)
    figures.push(
      (isVictory ? "" : "Won with ") +
        count(sum(side.map((seat) => seats[seat].territories ?? 0)), "territory", "territories"),
      count(sum(side.map((seat) => seats[seat].armies ?? 0))),
    );
  const shown = winner === null ? [(resigned ? null : move?.seat) ?? state.me] : side;
  const revealed = (missions ?? []).map((text, seat) =>
    html("li", {}, seatLabel(seat, seats[seat].name, "b"), html("span", {}, text)),
  );
  dialog.open({
    title: isVictory ? "Victory" : lost,
    kind: isVictory ? "victory" : "defeat",
    body: [
      ...(position.stalemate ? [] : [div("rw-result-badges", ...shown.map((seat) => badge(seat)))]),
      html("p", {}, story),
      html("small", {}, figures.join(" · ")),
      ...(missions
        ? [html("ol", { class: "rw-revealed", "aria-label": "Missions" }, ...revealed)]
        : []),
    ],
    buttons: [
      button(hasEnded ? "See the board" : "Watch on", dialog.close),
      button(
        "Review this game",
        () => {
          dialog.close();
          review();
        },
        { hidden: !state.canReview },
      ),
      button(
        state.room ? "Rematch" : "New game",
        () => {
          dialog.close();
          if (state.room) state.ask("Rematch");
          else openNewGame(dialog, state);
        },
        { "data-slot": "main", hidden: Boolean(state.room) && (!hasEnded || watched) },
      ),
    ],
    onClose: () => state.isOut && state.watchOn(),
  });
}
