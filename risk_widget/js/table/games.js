// The dialogs that begin and end a game.

/** @import { Frame } from "../types.js" */
/** @import { Dialog } from "./dialog.js" */
/** @import { Session } from "./session.js" */
import { button, html, setText } from "../lib/dom.js";
import { badge, nameOf } from "../lib/seats.js";
import { plainChoices, segments } from "../lib/segments.js";
import { clockTime, count } from "../lib/words.js";
import { errorLine } from "./dialog.js";

/** @type {Record<string, string>} */
const MEANINGS = {
  2: "A neutral army holds a third of the map.",
  classic: "Fortify along any route of your own. At least 3 armies a turn.",
  club: "Fortify next door only. No minimum income. Trade captured cards at once.",
  incremental: "Sets are worth 4, 6, 8, 10, 12, 15, then 5 more each.",
  fixed: "Sets are worth 4, 6, 8 or 10, by their symbols.",
  random: "The first armies are spread for you.",
  manual: "The seats take turns to place their first armies.",
  custom: "As given to RiskTable in the cell.",
};

/**
 * @param {Dialog} dialog
 * @param {Session} session
 */
export function openNewGame(dialog, session) {
  const { model, frame } = session;
  /** @type {(trait: string, label: string, choices: {value: string | number, label: string}[]) => HTMLElement} */
  function option(trait, label, choices) {
    const all = model.get("_custom").includes(trait)
      ? [...choices, ...plainChoices("custom")]
      : choices;
    const meaning = html("small");
    const control = segments(label, (value) => {
      session.setOption(trait, value);
      show();
    });
    function show() {
      control.show(all, model.get(trait));
      const seats = model.get("opponents") + (model.get("_watch") ? 0 : 1);
      setText(meaning, MEANINGS[trait === "opponents" ? seats : model.get(trait)] ?? "");
    }
    show();
    return html(
      "div",
      { class: "rw-option" },
      html("span", { "aria-hidden": "true" }, label),
      control.el,
      meaning,
    );
  }
  const error = errorLine();
  const isPlaying = frame && frame.position.winner === null && !session.isOut;
  const warning =
    "This replaces the game in progress. Once you have moved, a game stays under Load game.";
  dialog.open({
    title: "New game",
    body: [
      option(
        "opponents",
        "Bots",
        (model.get("_watch") ? [2, 3, 4, 5, 6] : [1, 2, 3, 4, 5]).map((value) => ({
          value,
          label: String(value),
        })),
      ),
      option("level", "Level", plainChoices("easy", "medium", "hard", "expert")),
      option("ruleset", "Rules", plainChoices("classic", "club")),
      option("cards", "Cards", plainChoices("incremental", "fixed")),
      option("setup", "Placement", plainChoices("random", "manual")),
      ...(isPlaying ? [html("p", { class: "rw-warning" }, warning)] : []),
      error.el,
    ],
    buttons: [
      button(isPlaying ? "Keep playing" : "Cancel", dialog.close),
      button("Start game", () => session.link.request("NewGame").catch(error.show), {
        "data-slot": "main",
      }),
    ],
  });
}

/**
 * @param {Dialog} dialog
 * @param {Session} session
 */
export function openResign(dialog, session) {
  const error = errorLine();
  dialog.open({
    title: "Resign this game?",
    body: [
      html("p", {}, "A bot takes over your seat, and you can watch the game to its end."),
      error.el,
    ],
    buttons: [
      button("Keep playing", dialog.close),
      button("Resign", () => session.link.request("Resign").catch(error.show), {
        "data-slot": "danger",
      }),
    ],
  });
}

/**
 * Victory, defeat, or the end of a game that the player was watching.
 * @param {Dialog} dialog
 * @param {Session} session
 * @param {Frame} frame
 */
export function openResult(dialog, session, { position, resigned, watched, seconds, move }) {
  const { winner, round, seats } = position;
  const isVictory = winner === session.me && !resigned && !watched;
  let story = resigned ? "You resigned, and a bot has your seat." : "You have no territory left.";
  if (!resigned && move) story = `${nameOf(position, move.seat)} took your last territory.`;
  if (winner !== null) story = `${nameOf(position, winner)} outlasted every rival.`;
  if (winner === session.me && resigned) story = "You had resigned, and the bot in your seat won.";
  const figures = [`Round ${round}`, ...(watched ? [] : [clockTime(seconds)])];
  if (winner !== null)
    figures.push(
      count(seats[winner].territories, "territory", "territories"),
      count(seats[winner].armies),
    );
  dialog.open({
    title: isVictory ? "Victory" : session.isWatching ? "Game over" : "Defeat",
    kind: isVictory ? "victory" : "defeat",
    body: [
      badge(winner ?? move?.seat ?? session.me),
      html("p", {}, story),
      html("small", {}, figures.join(" · ")),
    ],
    buttons: [
      button(winner === null ? "Watch on" : "See the board", dialog.close),
      button(
        session.room ? "Rematch" : "New game",
        () => {
          dialog.close();
          if (session.room) session.ask("Rematch");
          else openNewGame(dialog, session);
        },
        { "data-slot": "main", hidden: Boolean(session.room) && (winner === null || watched) },
      ),
    ],
    onClose: () => session.isOut && session.watchOn(),
  });
}
