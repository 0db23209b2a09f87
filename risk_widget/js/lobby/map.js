// The lobby's map, which everyone sees and the host can change.

/** @import { BoardDisplay } from "../messages.js" */
/** @import { Dialog } from "../components/dialog.js" */
/** @import { TableState } from "../state/table.js" */
import { errorLine } from "../components/dialog.js";
import { createMapPicker } from "../components/map_picker.js";
import { drawThumbnail, mapName, mapSize, thumbnailOf } from "../components/thumbnail.js";
import { button, div, html, set, setText } from "../lib/dom.js";

/**
 * @param {Dialog} dialog
 * @param {TableState} state
 */
function openMaps(dialog, { connection }) {
  const error = errorLine();
  const picker = createMapPicker(connection.request, () => setText(error.el, ""));
  const confirm = button("Use this map", use, { "data-slot": "main" });
  let isSending = false;

  async function use() {
    if (isSending) return;
    isSending = true;
    const map = await picker.picked();
    if (map && confirm.isConnected) {
      setText(confirm, "Sending…");
      const close = () => confirm.isConnected && dialog.close();
      await connection.request("ChooseMap", { map }).then(close, error.show);
      setText(confirm, "Use this map");
    }
    isSending = false;
  }

  const buttons = [button("Cancel", dialog.close), confirm];
  dialog.open({
    title: "Choose a map",
    kind: "maps",
    body: [picker.el],
    footer: [error.el],
    buttons,
  });
}

/**
 * @param {Dialog} dialog
 * @param {TableState} state
 */
export function createLobbyMap(dialog, state) {
  const [picture, name, size] = [html("div"), html("b"), html("small")];
  const change = button("Change map…", () => openMaps(dialog, state), { "data-slot": "end" });
  const words = html("div", { role: "status" }, name, size);
  const attributes = { class: "rw-lobby-map", role: "group", "aria-label": "Chosen map" };
  /** @type {BoardDisplay | null} */
  let shown = null;
  return {
    el: html("div", attributes, picture, div("rw-lobby-map-words", words, change)),
    show() {
      // Only the host's kernel has the maps, and only it is told the link.
      set(change, { hidden: !state.latest?.link, disabled: state.isCutOff });
      if (!state.board || state.board === shown) return;
      const { artwork, continents } = (shown = state.board);
      picture.replaceChildren(drawThumbnail(thumbnailOf(artwork)));
      setText(name, mapName(shown.name ?? "Map"));
      const sizes = [artwork.territories, continents].map((each) => Object.keys(each).length);
      setText(size, mapSize(sizes[0], sizes[1]));
    },
  };
}
