// The dialogs that save and load a game.

/** @import { SavedGame, TicketOffer } from "../messages.js" */
/** @import { Dialog } from "../components/dialog.js" */
/** @import { TableState } from "../state/table.js" */
import { errorLine, labeled } from "../components/dialog.js";
import { MOST_UPLOAD_MEGABYTES } from "../components/map_picker.js";
import { button, div, html, setText } from "../lib/dom.js";
import { ticketTitle } from "../panels/notices.js";
import { dateAndTime } from "../text/words.js";
import { beginWhenCompiled } from "../transport/compiling.js";

/**
 * @param {Dialog} dialog
 * @param {TableState} state
 */
export function openSave(dialog, state) {
  const suggestion = `risk-${new Date().toLocaleDateString("sv")}-round-${state.frame?.position.round}`;
  openSaveAs(
    dialog,
    "Save game",
    suggestion,
    (fields) => state.connection.request("Save", fields),
    (file) => state.showFeedback(`Saved as ${file}.`),
  );
}

/**
 * @param {Dialog} dialog
 * @param {string} title
 * @param {string} suggestion
 * @param {(fields: {name: string, overwrite: boolean}) => Promise<{name: string, saved: boolean}>} write
 * @param {(file: string) => void} onSaved
 */
export function openSaveAs(dialog, title, suggestion, write, onSaved) {
  const name = html("input", {
    type: "text",
    value: suggestion,
    maxlength: 100,
    spellcheck: "false",
  });
  const error = errorLine();
  const confirm = button("Save", save, { "data-slot": "main" });
  let overwrite = false;

  /** @param {string} warning */
  function warn(warning) {
    overwrite = warning !== "";
    setText(confirm, overwrite ? "Replace" : "Save");
    setText(error.el, warning);
  }

  async function save() {
    const answer = await write({ name: name.value, overwrite }).catch(error.show);
    if (answer?.saved) {
      dialog.close();
      onSaved(answer.name);
    } else if (answer) warn(`${answer.name} already exists. Replace it, or choose another name.`);
  }

  name.addEventListener("input", () => warn(""));
  name.addEventListener("keydown", (event) => event.key === "Enter" && !overwrite && save());
  dialog.open({
    title,
    body: [
      labeled("File name", name),
      html("small", {}, "The file goes in the notebook's folder."),
      error.el,
    ],
    buttons: [button("Cancel", dialog.close), confirm],
  });
  name.select();
}

/**
 * @param {Dialog} dialog
 * @param {TableState} state
 */
export function openLoad(dialog, { connection, latest }) {
  const error = errorLine();
  const list = div("rw-saves", "Looking for saved games…");
  const picker = html("input", { type: "file", accept: ".json,application/json", hidden: true });

  const progress = html("p", { role: "status" });
  /** Only the last game that was asked for is loaded. @type {unknown} */
  let wanted = null;

  /** @param {() => Promise<unknown>} begin */
  function load(begin) {
    wanted = begin;
    const say = (/** @type {string} */ words) => setText(progress, words);
    const isWanted = () => wanted === begin && progress.isConnected;
    return beginWhenCompiled(connection.request, begin, say, isWanted).catch(error.show);
  }

  /** @param {SavedGame} saved */
  function entry({ key, name, summary, time }) {
    const detail = [summary, dateAndTime(time)].filter(Boolean).join(" · ");
    const label = html("span", {}, html("b", {}, name), html("small", {}, detail));
    return button(label, () => load(() => connection.request("Load", { key })));
  }

  /** @param {TicketOffer} ticket */
  function wayBack(ticket) {
    const rejoin = () => connection.request("Rejoin", { ticket: ticket.id }).catch(error.show);
    return button(ticketTitle(ticket), rejoin);
  }

  picker.addEventListener("change", async () => {
    const file = picker.files?.[0];
    if (!file) return;
    if (file.size > MOST_UPLOAD_MEGABYTES * 2 ** 20) {
      setText(
        error.el,
        `${file.name} is over ${MOST_UPLOAD_MEGABYTES} MB. Put it in the notebook's folder to load it.`,
      );
    } else
      await load(async () =>
        connection.request("Upload", { name: file.name }, [await file.arrayBuffer()]),
      );
    picker.value = "";
  });
  connection.request("ListSaves").then(
    (/** @type {SavedGame[]} */ saves) => {
      const games = [...(latest?.tickets ?? []).map(wayBack), ...saves.map(entry)];
      list.replaceChildren(
        ...(games.length ? games : ["There are no saved games in this folder yet."]),
      );
    },
    (problem) => {
      list.replaceChildren();
      error.show(problem);
    },
  );
  dialog.open({
    title: "Load game",
    body: [list, error.el, picker],
    footer: [progress],
    buttons: [button("Cancel", dialog.close), button("From this computer…", () => picker.click())],
  });
}
