// The dialogs that begin and end a game.

/** @import { RiskFrame } from "../messages.js" */
/** @import { Dialog } from "../components/dialog.js" */
/** @import { TableState } from "../state/table.js" */
import { badge } from "../components/badges.js";
import { askFirst, errorLine } from "../components/dialog.js";
import { createMapPicker } from "../components/map_picker.js";
import { plainChoices, segments } from "../components/segments.js";
import { button, div, html, set, setText } from "../lib/dom.js";
import { isOver, nameOf } from "../text/seats.js";
import { clockTime, count } from "../text/words.js";
import { beginWhenCompiled } from "../transport/compiling.js";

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
 * @param {TableState} state
 * @returns Its map picker.
 */
export function openNewGame(dialog, state) {
  const { model } = state;
  const seats = () => model.get("opponents") + (model.get("_watch") ? 0 : 1);
  /** @type {(trait: string, label: string, choices: {value: string | number, label: string}[]) => HTMLElement} */
  function option(trait, label, choices) {
    const all = model.get("_custom").includes(trait)
      ? [...choices, ...plainChoices("custom")]
      : choices;
    const meaning = html("small");
    const control = segments(label, (value) => {
      state.setOption(trait, value);
      setText(error.el, "");
      show();
    });
    function show() {
      control.show(all, model.get(trait));
      setText(meaning, MEANINGS[trait === "opponents" ? seats() : model.get(trait)] ?? "");
    }
    show();
    return div("rw-option", html("span", { "aria-hidden": "true" }, label), control.el, meaning);
  }
  const error = errorLine();
  const { isPlaying } = state;
  const { request } = state.connection;
  const progress = html("p", { role: "status" });
  const picker = createMapPicker(request, () => setText(error.el, ""));
  let isStarting = false;

  /** @param {boolean} discard */
  async function start(discard) {
    if (isStarting) return;
    isStarting = true;
    const map = await picker.picked();
    if (map !== undefined && error.el.isConnected)
      await beginWhenCompiled(
        request,
        () => request("NewGame", { discard, map }),
        (words) => setText(progress, words),
        () => progress.isConnected,
      ).catch((problem) => {
        error.show(problem);
        // The kernel names this button when giving up the old game would help.
        set(anyway, { hidden: !problem.message.includes(anyway.textContent) });
      });
    isStarting = false;
  }
  const anyway = button("Start anyway", () => start(true), { "data-slot": "danger", hidden: true });
  const numbersOfBots = model.get("_watch") ? [2, 3, 4, 5, 6] : [1, 2, 3, 4, 5];
  const warning =
    "This replaces the game in progress. Once you have moved, a game stays under Load game.";
  const options = div(
    "rw-game-options",
    option("opponents", "Bots", plainChoices(...numbersOfBots)),
    option("level", "Level", plainChoices("easy", "medium", "hard", "expert")),
    option("ruleset", "Rules", plainChoices("classic", "club")),
    option("cards", "Cards", plainChoices("incremental", "fixed")),
    option("setup", "Placement", plainChoices("random", "manual")),
    ...(isPlaying ? [html("p", { class: "rw-warning" }, warning)] : []),
  );
  dialog.open({
    title: "New game",
    kind: "new-game",
    body: [div("rw-new-game", picker.el, options)],
    footer: [progress, error.el],
    buttons: [
      button(isPlaying ? "Keep playing" : "Cancel", dialog.close),
      anyway,
      button("Start game", () => start(false), { "data-slot": "main" }),
    ],
  });
  return picker;
}

/**
 * @param {Dialog} dialog
 * @param {TableState} state
 */
export function openResign(dialog, state) {
  const text = "A bot takes over your seat, and you can watch the game to its end.";
  const words = { title: "Resign this game?", text, no: "Keep playing", yes: "Resign" };
  askFirst(dialog, words, () => {
    dialog.close(); // first, or it would close the result that follows
    state.ask("Resign");
  });
}

/**
 * Victory, defeat, or the end of a game that the player was watching.
 * @param {Dialog} dialog
 * @param {TableState} state
 * @param {RiskFrame} frame
 */
export function openResult(dialog, state, { position, watched, seconds, move }) {
  const [resigned, hasEnded] = [state.hasResigned, isOver(position)];
  const { winner, round, seats } = position;
  const isVictory = winner === state.me && !resigned && !watched;
  let story = resigned ? "You resigned, and a bot has your seat." : "You have no territory left.";
  if (!resigned && move) story = `${nameOf(position, move.seat)} took your last territory.`;
  if (winner !== null) story = `${nameOf(position, winner)} outlasted every rival.`;
  if (winner === state.me && resigned) story = "You had resigned, and the bot in your seat won.";
  if (position.stalemate) story = "Nobody has an income or an army to spare, so nobody can win.";
  const lost = position.stalemate ? "Stalemate" : state.isWatching ? "Game over" : "Defeat";
  const figures = [`Round ${round}`, ...(watched ? [] : [clockTime(seconds)])];
  if (winner !== null)
    figures.push(
      count(seats[winner].territories, "territory", "territories"),
      count(seats[winner].armies),
    );
  dialog.open({
    title: isVictory ? "Victory" : lost,
    kind: isVictory ? "victory" : "defeat",
    body: [
      ...(position.stalemate ? [] : [badge(winner ?? (resigned ? null : move?.seat) ?? state.me)]),
      html("p", {}, story),
      html("small", {}, figures.join(" · ")),
    ],
    buttons: [
      button(hasEnded ? "See the board" : "Watch on", dialog.close),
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
