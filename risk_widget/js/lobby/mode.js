// The lobby's game, which everyone sees and the host can change.

/** @import { ModeList, RoomDisplay } from "../messages.js" */
/** @import { Dialog } from "../components/dialog.js" */
/** @import { TableState } from "../state/table.js" */
import { errorLine } from "../components/dialog.js";
import { createModePicker, createOption, fitted } from "../components/mode_picker.js";
import { plainChoices, segments } from "../components/segments.js";
import { createCheck, optionRow } from "../dialogs/new_game.js";
import { button, div, html, set, setText } from "../lib/dom.js";
import { inBrief, timerInWords } from "../text/rules.js";
import { capitalized } from "../text/words.js";

/** @type {[string | number | null, string][]} */
const TIMERS = [null, 60, 90, 120, 180, 300, "correspondence"].map((timer) => [
  timer,
  timer === "correspondence" ? "Correspondence: 24 hours a turn" : timerInWords(timer) || "Off",
]);

/**
 * @param {Dialog} dialog
 * @param {TableState} state
 * @param {RoomDisplay} room
 */
async function openRules(dialog, state, room) {
  /** @type {ModeList | undefined} */
  const modes = await state.ask("ListModes");
  if (!modes) return;
  const [error, isClub] = [errorLine(), room.starts_at !== null];
  const check = createCheck(state, error);
  let [seats, timer] = [room.seats.length, room.timer ?? null];
  const mode = () => ({ rules: picker.rules(), seats });
  /** @param {number[] | null} fitting */
  function update(fitting) {
    if (fitting && !isClub) seats = fitted(fitting, seats);
    seatsControl.show(plainChoices(2, 3, 4, 5, 6, 7, 8), seats);
    picker.show();
    check(mode());
  }
  const picker = createModePicker(modes, room.rules, { seats: () => seats, onChange: update });
  const seatsControl = segments("Seats", (value) => {
    seats = value;
    update(null);
  });
  const timerControl = createOption({ name: "timer", label: "Timer", choices: TIMERS }, (value) => {
    timer = /** @type {typeof timer} */ (value);
  });
  timerControl.show(timer);
  update(null);
  const use = () =>
    state.connection.request("ChooseMode", { mode: mode(), timer }).then(dialog.close, error.show);
  const rows = [picker.presets, ...(isClub ? [] : [optionRow("Seats", seatsControl.el)])];
  dialog.open({
    title: "Choose a game",
    body: [div("rw-game-options", ...rows, timerControl.el, picker.more)],
    footer: [error.el],
    buttons: [button("Cancel", dialog.close), button("Play this", use, { "data-slot": "main" })],
  });
}

/**
 * @param {Dialog} dialog
 * @param {TableState} state
 */
export function createLobbyMode(dialog, state) {
  const [title, sentence] = [html("b"), html("small")];
  const open = () => state.room && openRules(dialog, state, state.room);
  const change = button("Change game…", open, { "data-slot": "end" });
  const words = html("div", { role: "status" }, title, sentence);
  return {
    el: html(
      "div",
      { class: "rw-lobby-mode", role: "group", "aria-label": "Chosen game" },
      words,
      change,
    ),
    /** @param {RoomDisplay} room */
    show({ rules, seats, timer, preset }) {
      set(change, { hidden: !state.latest?.link, disabled: state.isCutOff });
      const brief = `${capitalized(inBrief(rules, seats.length).join(", "))}.`;
      setText(
        title,
        [preset?.[0] ?? "House rules", timerInWords(timer)].filter(Boolean).join(" · "),
      );
      setText(sentence, preset?.[1] ?? brief);
    },
  };
}
