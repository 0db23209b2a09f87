// The dialogs and commands that begin and end an online game.

/** @import { Dialog } from "../components/dialog.js" */
/** @import { TableState } from "../state/table.js" */
import { askFirst, errorLine, labeled } from "../components/dialog.js";
import { button, checkbox, download, html, set } from "../lib/dom.js";

const HOUR = 3_600_000;
const GAME_WAITS = "Your game in progress waits, and comes back when you leave the online game.";

/** @param {TableState} state */
const hasGameInProgress = ({ isPlaying, latest }) => isPlaying && Boolean(latest?.has_moved);

/**
 * Opens a lobby, after asking if there is a game in progress.
 * @param {Dialog} dialog
 * @param {TableState} state
 */
export function invite(dialog, state) {
  if (!hasGameInProgress(state)) return void state.ask("Invite");
  const title = "Invite players to a new game?";
  const words = { title, text: GAME_WAITS, no: "Keep playing", yes: "Open a lobby", slot: "main" };
  askFirst(dialog, words, () => state.connection.request("Invite"));
}

/**
 * @param {Dialog} dialog
 * @param {TableState} state
 */
export function openSchedule(dialog, state) {
  const nextHour = new Date(Math.ceil(Date.now() / HOUR) * HOUR);
  const value = nextHour.toLocaleString("sv").slice(0, 16).replace(" ", "T");
  const name = html("input", { type: "text", maxlength: 24, autocomplete: "nickname" });
  const when = html("input", { type: "datetime-local", value });
  const addresses = html("textarea", { rows: 4, placeholder: "Ann <ann@example.org>" });
  const network = checkbox("Open to my local network", "rw-check");
  const error = errorLine();
  const confirm = button("Schedule", schedule, { "data-slot": "main" });

  async function schedule() {
    const startsAt = new Date(when.value).getTime() / 1000;
    if (!(startsAt > 0)) return error.show(new Error("Give the date and the time."));
    const fields = { addresses: addresses.value, name: name.value, network: network.input.checked };
    set(confirm, { disabled: true });
    await state.connection
      .request("Schedule", { starts_at: startsAt, ...fields })
      .catch(error.show);
    set(confirm, { disabled: false });
  }

  dialog.open({
    title: "Schedule a club game",
    body: [
      labeled("Your name", name),
      labeled("Start", when),
      labeled("Email addresses of 2 to 7 other players", addresses),
      network.el,
      html(
        "small",
        {},
        "Each gets a link to their own seat, and the game has the club rules. If Jupyter runs on this computer, the links work elsewhere only when you open it to the network.",
      ),
      html("p", { class: "rw-warning", hidden: !hasGameInProgress(state) }, GAME_WAITS),
      error.el,
    ],
    buttons: [button("Cancel", dialog.close), confirm],
  });
}

/** @param {TableState} state */
export async function downloadGame(state) {
  const text = await state.ask("Download");
  if (text) download(`risk-${new Date().toLocaleDateString("sv")}.json`, "application/json", text);
}

/**
 * @param {Dialog} dialog
 * @param {string} link
 */
export function openLink(dialog, link) {
  const field = html("input", { type: "text", readonly: true, value: link });
  field.addEventListener("focus", () => field.select());
  dialog.open({
    title: "Invite a spectator",
    body: [labeled("Whoever opens this link can watch", field)],
  });
}
