// The entry point of MapEditor.

/** @import { EditorDisplay } from "./messages.js" */
/** @import { RenderContext } from "./types.js" */
import { showInPlace } from "./components/in_place.js";
import { segments } from "./components/segments.js";
import { openSaveAs } from "./dialogs/files.js";
import { button, checkbox, div, html, icon, set, setText } from "./lib/dom.js";
import { openBalance } from "./map_editor/balance.js";
import { createCanvas } from "./map_editor/canvas.js";
import { createContinents } from "./map_editor/continents.js";
import { textField } from "./map_editor/fields.js";
import { openMaps } from "./map_editor/opening.js";
import { createProblems } from "./map_editor/problems.js";
import { createTerritory } from "./map_editor/territory.js";
import { TOOLS, Tools } from "./map_editor/tools.js";
import { createShell } from "./widget_shell.js";

/** @param {RenderContext} context */
function render(context) {
  const shell = createShell(context, "Map editor", draw);
  const { root, model, ask, dialog } = shell;
  const tools = new Tools(model.get("_shown"), ask, shell.drawing.request);
  const canvas = createCanvas(tools, ask, () => model.get("_backdrop"));
  const [territory, continents] = [createTerritory(tools, ask), createContinents(tools, ask)];
  const problems = createProblems(canvas.visit);
  const [say, done] = [html("span", { role: "status" }), div("rw-spoken")];
  const name = textField({ "aria-label": "Map's name", placeholder: "Name this map" }, (to) =>
    ask("RenameMap", { to }),
  );
  const toolChoice = segments("Tool", (tool) => tools.use(tool));
  const oneWay = checkbox("One way", "rw-check", (isOneWay) =>
    tools.change({ isOneWay, isHeld: tools.isHeld }),
  );
  /** @type {(type: "UndoEdit" | "RedoEdit", path: string) => HTMLElement} */
  const step = (type, path) =>
    button(icon(path), () => stepTo(type), { class: "rw-map-tool", "data-repeats": true });
  const undo = step("UndoEdit", "M6 3 2.5 6.5 6 10M2.5 6.5H10a3.5 3.5 0 0 1 0 7H7");
  const redo = step("RedoEdit", "m10 3 3.5 3.5L10 10m3.5-3.5H6a3.5 3.5 0 0 0 0 7h3");
  const save = button("Save…", openSave);
  const test = button("Test balance", () =>
    openBalance(shell, Object.keys(tools.shown.cards).length, canvas.visit),
  );
  const play = button("Play this map", () => ask("PlayMap"), { "data-slot": "main" });

  /** @param {"UndoEdit" | "RedoEdit"} type */
  function stepTo(type) {
    if (tools.shown[type === "UndoEdit" ? "undo" : "redo"]) ask(type);
  }

  function openSave() {
    const suggestion = tools.shown.name.replace(/[<>:"/\\|?*]/g, "-") || "My map";
    openSaveAs(
      dialog,
      "Save map",
      suggestion,
      (fields) => shell.request("SaveMap", fields),
      (file) => tools.change({ feedback: `Saved as ${file}.` }),
    );
  }

  /** Returns whether the key was one of the editor's. @param {KeyboardEvent} event */
  function onKey(event) {
    const [key, target] = [event.key.toLowerCase(), /** @type {Element} */ (event.target)];
    const tool = TOOLS.find((each) => each.key === key);
    const isTyping = target.matches("[type=text], [type=number]");
    if (isTyping || target.matches("select")) {
      if (key === "escape" || (key === "enter" && isTyping)) canvas.focus();
      if (isTyping || !(event.ctrlKey || event.metaKey)) return key === "enter" && isTyping;
    }
    if (event.ctrlKey || event.metaKey) {
      if (key !== "z" && key !== "y") return false;
      stepTo(key === "z" && !event.shiftKey ? "UndoEdit" : "RedoEdit");
    } else if (event.altKey) return false;
    else if (tool || key === "escape") {
      if (tool) tools.use(tool.value);
      else tools.escape();
      canvas.focus();
    } else if (key === "f" || key === "/") canvas.find();
    else return onTerritoryKey(key, target) || canvas.onKey(event);
    return true;
  }

  /** For the marker that has the focus, or else the selected one. @type {(key: string, target: Element) => boolean} */
  function onTerritoryKey(key, target) {
    const name = target.getAttribute("data-territory") ?? tools.selected;
    if (name === null) return false;
    if (key === "delete" || key === "backspace")
      ask("RemoveTerritory", { name }).then(canvas.focus);
    else if (key === "r" || key === "f2") {
      tools.change({ selected: name });
      shell.drawing.flush();
      territory.rename();
    } else return false;
    return true;
  }

  /** @param {EditorDisplay} shown */
  function draw(shown) {
    tools.follow(shown);
    for (const part of [canvas, territory, continents]) part.show();
    problems.show(shown);
    name.show(shown.name, "");
    toolChoice.show(TOOLS, tools.tool);
    toolChoice.el.querySelectorAll("label").forEach((label, index) => {
      set(label, { title: `Key: ${TOOLS[index].key.toUpperCase()}` });
    });
    set(oneWay.el, { hidden: tools.tool !== "border" });
    setText(say, tools.feedback || tools.instruction);
    setText(done, shown.undo ? `Last change: ${shown.undo}` : "");
    for (const [node, verb, words] of /** @type {const} */ ([
      [undo, "Undo", shown.undo],
      [redo, "Redo", shown.redo],
    ])) {
      const label = words ? `${verb}: ${words}` : verb;
      set(node, { "aria-label": label, title: label, "aria-disabled": !words && "true" });
    }
    set(save, {
      "data-unsaved": !shown.is_saved,
      title: !shown.is_saved && "There are unsaved changes",
    });
    const title = shown.problems.length > 0 && "Mend the map's problems first";
    for (const node of [test, play]) set(node, { disabled: Boolean(title), title });
  }

  set(done, { role: "status" });
  root.classList.add("rw-editor");
  root.addEventListener("keydown", (event) => {
    // Escape has closed a dialog by now, and taken the event's target off the page.
    const isOurs = !dialog.isOpen && /** @type {Node} */ (event.target).isConnected;
    if (isOurs && !event.defaultPrevented && onKey(event)) event.preventDefault();
  });
  // These buttons choose a tool, which the keyboard then needs the map for.
  root.addEventListener("click", ({ target, detail }) => {
    if (!detail && /** @type {Element} */ (target).closest("[data-to-map]")) canvas.focus();
  });
  const files = div(
    "rw-buttons",
    button("Open…", () => openMaps(shell)),
    save,
    test,
    play,
  );
  shell.body.append(
    div("rw-header", div("rw-turn", "Map editor"), name.el, div("rw-map-tools", undo, redo), files),
    div("rw-toolbar", toolChoice.el, oneWay.el, say),
    div("rw-center", canvas.el),
    div("rw-side", problems.el, territory.el, continents.el),
    done,
  );
  shell.drawing.flush();
  showInPlace(context, {
    trait: "_table",
    back: "Back to the editor",
    goBack: () => shell.ask("BackToEditor"),
    unavailable: "The table cannot be shown here. Run rw.RiskTable(board=editor.board) in a cell.",
  });
}

export default { render };
