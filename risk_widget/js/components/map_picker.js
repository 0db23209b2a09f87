// Picking a map: a built-in one, a random one, or one from files. table/map_picker.py answers it.

/** @import { MapEntry, MapList, MapNames, PickedMap } from "../messages.js" */
/** @import { Ask } from "../types.js" */
import { button, checkbox, div, html, icon, redraw, set, setText, uniqueId } from "../lib/dom.js";
import { count } from "../text/words.js";
import { errorLine, labeled } from "./dialog.js";
import { plainChoices, segments } from "./segments.js";
import { drawThumbnail, mapName, mapSize } from "./thumbnail.js";

export const MOST_UPLOAD_MEGABYTES = 8; // Jupyter closes its connection on a message above 10
const MOST_FILES = 50;
const RANDOM_SIZES = [20, 42, 80, 150, 250];
const DIE = "M4 2h8l2 2v8l-2 2H4l-2-2V4zM5.5 5.5h.01M8 8h.01M10.5 10.5h.01";

/**
 * @param {Ask} request
 * @param {File[]} files
 * @param {string | null} choose One of several maps in them.
 * @returns {Promise<MapEntry | MapNames>}
 */
async function upload(request, files, choose) {
  const advice = "Open the map in a cell instead, with rw.load_map(path).";
  if (files.length > MOST_FILES) throw new Error(`Pick at most ${MOST_FILES} files.`);
  if (files.reduce((all, file) => all + file.size, 0) > MOST_UPLOAD_MEGABYTES * 2 ** 20)
    throw new Error(`The limit for an upload is ${MOST_UPLOAD_MEGABYTES} MB in all. ${advice}`);
  const buffers = await Promise.all(files.map((file) => file.arrayBuffer()));
  /** @type {[string, number][]} */
  const sizes = files.map((file, index) => [file.name, buffers[index].byteLength]);
  return request("UploadMap", { files: sizes, choose }, buffers);
}

/**
 * It asks for its thumbnails when it is made, so make it when it is to be shown.
 * @param {Ask} request One that rejects with the kernel's reason.
 * @param {() => void} [onChange]
 */
export function createMapPicker(request, onChange) {
  const group = uniqueId();
  const tiles = html("div", { class: "rw-maps", role: "radiogroup", "aria-label": "Map" });
  const [status, notes, error] = [html("p", { role: "status" }), html("div"), errorLine()];
  const twoWay = checkbox("Make them all two-way", "rw-check");
  const chooser = html("input", { type: "file", multiple: true, hidden: true });
  const several = html("div");
  const [random, uploaded] = [createTile(), createTile()];
  /** @type {ReturnType<typeof createTile> | null} */
  let chosen = null;
  /** The answer that the choice is waiting for. @type {Promise<boolean> | null} */
  let awaited = null;
  let [randomSize, doing] = [RANDOM_SIZES[1], ""];

  function createTile() {
    const input = html("input", { type: "radio", name: group });
    const face = div("rw-map-face");
    const el = html("label", {}, input, face);
    const tile = {
      el,
      input,
      face,
      entry: /** @type {MapEntry | null} */ (null),
      /** @param {MapEntry} entry */
      fill(entry, name = mapName(entry.name)) {
        tile.entry = entry;
        const size = html("small", {}, count(entry.territories, "territory", "territories"));
        face.replaceChildren(drawThumbnail(entry.thumbnail), html("b", {}, name), size);
        set(el, { title: name });
        return tile;
      },
    };
    input.addEventListener("change", () => {
      choose(tile);
      if (!tile.entry) generate();
    });
    return tile;
  }

  /** @param {ReturnType<typeof createTile>} tile */
  function choose(tile) {
    [chosen, awaited, tile.input.checked, twoWay.input.checked] = [tile, null, true, false];
    setText(error.el, "");
    show();
  }

  /**
   * Only the latest answer counts, and none that comes after another choice.
   * @type {<T>(words: string, answer: Promise<T>, use: (result: T) => boolean | void) => void}
   */
  function waitFor(words, answer, use) {
    /** @type {Promise<boolean>} */
    const mine = answer.then(
      (result) => awaited !== mine || use(result) !== false,
      (problem) => {
        if (awaited !== mine) return true;
        awaited = null;
        error.show(problem);
        show();
        error.el.scrollIntoView({ block: "nearest" });
        return false;
      },
    );
    [awaited, doing] = [mine, words];
    setText(error.el, "");
    show();
  }

  function generate() {
    const answer = request("GenerateMap", { territories: randomSize });
    random.entry = null;
    waitFor("Drawing a map…", answer, (entry) => choose(random.fill(entry, "Random")));
  }

  /** @type {(files: File[], name?: string | null) => void} */
  function read(files, name = null) {
    waitFor("Reading the map…", upload(request, files, name), (answer) => {
      if ("names" in answer) return askWhich(files, answer.names);
      tiles.prepend(uploaded.fill(answer).el);
      choose(uploaded);
      uploaded.el.scrollIntoView({ block: "nearest", inline: "nearest" });
    });
  }

  /** @type {(files: File[], names: string[]) => false} */
  function askWhich(files, names) {
    const prompt = html("option", { disabled: true, selected: true }, "Pick one…");
    const options = names.map((name) => html("option", { value: name }, name));
    const list = html("select", {}, prompt, ...options);
    list.addEventListener("change", () => read(files, list.value));
    several.replaceChildren(labeled(`These files have ${names.length} maps`, list));
    awaited = null;
    show();
    return false;
  }

  chooser.addEventListener("change", () => {
    const files = [...(chooser.files ?? [])];
    chooser.value = "";
    several.replaceChildren();
    if (files.length) read(files);
  });

  const sizes = segments("Territories of a random map", (size) => {
    randomSize = size;
    generate();
  });
  const another = button("Another", () => awaited || generate(), { "data-slot": "end" });
  const randomOptions = div("rw-map-options", sizes.el, another);

  function show() {
    const entry = awaited ? null : chosen?.entry;
    const oneWay = entry?.one_way && count(entry.one_way, "one-way border", "one-way borders");
    const size = entry && `${mapName(entry.name)}: ${mapSize(entry.territories, entry.continents)}`;
    const facts = [size, oneWay].filter(Boolean).join(", ");
    setText(status, awaited ? doing : chosen ? facts : "Looking for maps…");
    set(tiles, { "aria-busy": (awaited || !chosen) && "true" });
    set(twoWay.el, { hidden: !oneWay });
    set(randomOptions, { hidden: chosen !== random });
    sizes.show(plainChoices(...RANDOM_SIZES), randomSize);
    const mended = entry?.notes ?? [];
    set(notes, { class: "rw-warning", hidden: !mended.length, tabindex: 0 });
    redraw(notes, mended, () => mended.map((note) => html("p", {}, note)));
    onChange?.();
  }

  const dieFace = div("rw-thumbnail", icon(DIE));
  random.face.append(dieFace, html("b", {}, "Random"), html("small", {}, "Any size"));
  request("ListMaps").then((/** @type {MapList} */ { maps, present }) => {
    const listed = maps.map((entry) => createTile().fill(entry));
    tiles.append(...listed.map((tile) => tile.el), random.el);
    chosen ??= listed[maps.findIndex((entry) => entry.key === present)];
    chosen.input.checked = true;
    show();
    const { offsetLeft, offsetTop } = chosen.el;
    tiles.scrollTo(offsetLeft - tiles.clientWidth / 3, offsetTop - tiles.clientHeight / 3);
  }, error.show);

  const chooseFiles = () => chooser.click();
  const opener = button("Open files…", chooseFiles, {
    "data-slot": "end",
    title: "A .map with its pictures and cards, a zip, GeoJSON or a .riskmap",
  });
  const facts = div("rw-map-facts", status, opener, chooser);
  const el = div("rw-map-picker", tiles, facts, several, randomOptions, twoWay.el, notes, error.el);
  queueMicrotask(show);

  return {
    el,
    chooseFiles,
    /** The map that is chosen, once the kernel has described it. */
    get entry() {
      return chosen?.entry ?? null;
    },
    /**
     * What to tell the kernel: null to keep the present map, and undefined if an error is on show.
     * @returns {Promise<PickedMap | null | undefined>}
     */
    async picked() {
      while (awaited) if (!(await awaited)) return undefined;
      if (!chosen) return null;
      return chosen.entry ? { key: chosen.entry.key, two_way: twoWay.input.checked } : undefined;
    },
  };
}
