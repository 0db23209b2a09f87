// The dialog that starts the editor on another map, a picture, an empty sea or a saved file.

/** @import { MapFile } from "../messages.js" */
/** @import { Shell } from "../widget_shell.js" */
import { errorLine } from "../components/dialog.js";
import { MOST_UPLOAD_MEGABYTES, createMapPicker } from "../components/map_picker.js";
import { button, div, html, setText } from "../lib/dom.js";
import { dateAndTime } from "../text/words.js";

/** @param {Shell} shell */
export function openMaps({ dialog, request }) {
  const error = errorLine();
  const picker = createMapPicker(request, () => setText(error.el, ""));
  const chooser = html("input", { type: "file", accept: "image/*", hidden: true });
  const saves = div("rw-saves");
  let isOpening = false;

  /** @param {() => Promise<unknown>} begin Gives nothing if it could not. */
  async function start(begin) {
    if (isOpening) return;
    isOpening = true;
    if ((await begin().catch(error.show)) && saves.isConnected) dialog.close();
    isOpening = false;
  }

  async function fromPicker() {
    const map = await picker.picked();
    return map && request("StartFromMap", { map });
  }

  /** @param {File} file */
  async function fromPicture(file) {
    if (file.size > MOST_UPLOAD_MEGABYTES * 2 ** 20)
      throw new Error(
        `The limit for an upload is ${MOST_UPLOAD_MEGABYTES} MB. Use rw.MapEditor(picture=path) instead.`,
      );
    return request("StartFromPicture", { name: file.name }, [await file.arrayBuffer()]);
  }

  /** @param {MapFile} file */
  function entry({ key, name, time }) {
    const label = html("span", {}, html("b", {}, name), html("small", {}, dateAndTime(time)));
    return button(label, () => start(() => request("StartFromFile", { key })));
  }

  chooser.addEventListener("change", () => {
    const file = chooser.files?.[0];
    chooser.value = "";
    if (file) start(() => fromPicture(file));
  });
  request("ListMapFiles").then((files) => saves.append(...files.map(entry)), error.show);
  const own = div(
    "rw-game-options",
    button("Start from an empty sea", () => start(() => request("StartFromMap", { map: null }))),
    button("Start from a picture…", () => chooser.click()),
    chooser,
    saves,
  );
  dialog.open({
    title: "Open a map",
    kind: "new-game",
    body: [div("rw-new-game", picker.el, own)],
    footer: [error.el],
    buttons: [
      button("Cancel", dialog.close),
      button("Open this map", () => start(fromPicker), { "data-slot": "main" }),
    ],
  });
}
