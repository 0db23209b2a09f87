// The dialog that begins a game.

/** @import { ModeList } from "../messages.js" */
/** @import { Dialog } from "../components/dialog.js" */
/** @import { TableState } from "../state/table.js" */
import { errorLine } from "../components/dialog.js";
import { createMapPicker } from "../components/map_picker.js";
import { createModePicker, fitted } from "../components/mode_picker.js";
import { createPlayers } from "../components/players.js";
import { plainChoices, segments } from "../components/segments.js";
import { button, div, html, set, setText } from "../lib/dom.js";
import { beginWhenCompiled } from "../transport/compiling.js";

const [FEWEST_SEATS, MOST_SEATS] = [2, 8];
/** @type {Record<string, string>} */
const LEVELS = {
  easy: "They spread themselves thin, as beginners do.",
  casual: "They play soundly on most turns.",
  medium: "They follow good rules of thumb.",
  tricky: "They weigh a few plans, and pounce on the weak.",
  hard: "They weigh many plans, and your replies.",
  expert: "They think longest, and try each plan most often.",
};
const WARNING =
  "This replaces the game in progress. Once you have moved, a game stays under Load game.";

/** @type {(label: string, ...controls: Node[]) => HTMLElement} */
export const optionRow = (label, ...controls) =>
  div("rw-option", html("span", { "aria-hidden": "true" }, label), ...controls);

/**
 * Shows the kernel's reason against a choice, and forgets it as soon as there is another.
 * @param {TableState} state
 * @param {ReturnType<typeof errorLine>} error
 */
export function createCheck({ connection }, error) {
  let latest = 0;
  return (/** @type {import("../messages.js").ModeChoice} */ mode) => {
    const number = ++latest;
    setText(error.el, "");
    connection.request("CheckMode", { mode }).catch((why) => number === latest && error.show(why));
  };
}

/**
 * Who plays, and by which rules.
 * @param {TableState} state
 * @param {ModeList} modes
 * @param {ReturnType<typeof createCheck>} check
 */
function createOptions(state, modes, check) {
  const { model } = state;
  let bots = model.get("opponents");
  const players = createPlayers(modes.players ?? [], () => update(null));
  const seats = () => players.count + bots;
  const picker = createModePicker(modes, modes.rules ?? {}, { seats, onChange: update });
  const botsControl = segments("Bots", (value) => {
    bots = value;
    update(null);
  });
  const level = segments("Level", (value) => {
    state.setOption("level", value);
    show();
  });
  const levels = Object.keys(LEVELS);
  if (model.get("_custom").includes("level")) levels.push("custom");
  const levelNote = html("small");
  const levelRow = optionRow("Level", level.el, levelNote);
  level.el.classList.add("rw-levels");
  const note = html("small");
  const mode = () => ({ rules: picker.rules(), seats: seats() });

  /** @param {number[] | null} fitting */
  function update(fitting) {
    const { teams } = picker.rules();
    const filled = teams ? teams * Math.ceil((players.seated(teams)?.length ?? 0) / teams) : 0;
    const wanted = Math.max(FEWEST_SEATS, Math.min(MOST_SEATS, Math.max(filled, seats())));
    bots = (fitting ? fitted(fitting, wanted) : wanted) - players.count;
    show();
    check(mode());
  }

  function show() {
    const least = Math.max(0, FEWEST_SEATS - players.count);
    const numbers = Array.from({ length: MOST_SEATS - players.count + 1 }, (_, n) => n).slice(
      least,
    );
    botsControl.show(plainChoices(...numbers), bots);
    level.show(plainChoices(...levels), model.get("level"));
    setText(levelNote, LEVELS[model.get("level")] ?? "The bots that this table was given.");
    set(levelRow, { hidden: !bots });
    const hasNeutral = seats() === 2 && picker.rules().neutral !== false;
    setText(note, hasNeutral ? "A neutral army holds a third of the map." : "");
    set(note, { hidden: !hasNeutral });
    players.show(picker.rules().teams);
    picker.show();
  }

  show();
  set(players.el, { hidden: model.get("_watch") });
  return {
    nodes: [
      picker.presets,
      players.el,
      optionRow("Bots", botsControl.el, note),
      levelRow,
      picker.more,
    ],
    chosen: () => ({ mode: mode(), players: players.seated(picker.rules().teams) }),
  };
}

/**
 * @param {Dialog} dialog
 * @param {TableState} state
 * @returns Its map picker.
 */
export function openNewGame(dialog, state) {
  const [error, { isPlaying }, { request }] = [errorLine(), state, state.connection];
  const progress = html("p", { role: "status" });
  const picker = createMapPicker(request, () => setText(error.el, ""));
  const column = div("rw-game-options");
  const options = request("ListModes").then((modes) => {
    const made = createOptions(state, modes, createCheck(state, error));
    column.prepend(...made.nodes);
    return made;
  }, error.show);
  let isStarting = false;

  /** @param {boolean} discard */
  async function start(discard) {
    if (isStarting) return;
    isStarting = true;
    const [map, chosen] = [await picker.picked(), (await options)?.chosen()];
    if (map !== undefined && error.el.isConnected)
      await beginWhenCompiled(
        request,
        () => request("NewGame", { discard, map, ...chosen }),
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
  if (isPlaying) column.append(html("p", { class: "rw-warning" }, WARNING));
  dialog.open({
    title: "New game",
    kind: "new-game",
    body: [div("rw-new-game", picker.el, column)],
    footer: [progress, error.el],
    buttons: [
      button(isPlaying ? "Keep playing" : "Cancel", dialog.close),
      anyway,
      button("Start game", () => start(false), { "data-slot": "main" }),
    ],
  });
  return picker;
}
