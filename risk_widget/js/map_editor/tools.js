// The editor's tools, and what is selected. It draws nothing.

/** @import { EditorDisplay } from "../messages.js" */
/** @import { Ask, Point } from "../types.js" */
import { atlasOf } from "../board/atlas.js";

/** @typedef {"select" | "add" | "move" | "border" | "paint"} Tool */

/** @type {{value: Tool, label: string, key: string}[]} */
export const TOOLS = [
  { value: "select", label: "Select", key: "s" },
  { value: "add", label: "Add", key: "a" },
  { value: "move", label: "Move", key: "m" },
  { value: "border", label: "Border", key: "b" },
  { value: "paint", label: "Paint", key: "p" },
];

/** The one name that is new, if only one is. @type {(before: object, now: object) => string | null} */
function newcomer(before, now) {
  const added = Object.keys(now).filter((name) => !Object.hasOwn(before, name));
  return added.length === 1 ? added[0] : null;
}

export class Tools {
  /** @type {Tool} */
  tool = "select";
  /** @type {string | null} */
  selected = null;
  /** Whether the selected territory waits for a place to move to, or a border's other end. */
  isHeld = false;
  /** The continent to paint with. With null, the next stroke begins a new one. @type {string | null} */
  brush = null;
  isOneWay = false;
  /** The territories of a problem that is being looked at. @type {string[]} */
  flagged = [];
  /** Said in place of the instruction, until anything else happens. */
  feedback = "";
  #ask;
  #onChange;

  /**
   * @param {EditorDisplay} shown
   * @param {Ask<boolean>} ask
   * @param {() => void} onChange
   */
  constructor(shown, ask, onChange) {
    this.shown = shown;
    this.atlas = atlasOf(shown);
    this.#ask = ask;
    this.#onChange = onChange;
    if (!Object.keys(shown.cards).length) this.tool = "add";
  }

  /** What has been added or renamed becomes the selection. @param {EditorDisplay} shown */
  follow(shown) {
    const before = this.shown;
    if (shown === before) return;
    /** @type {(name: string | null, names: object) => string | null} */
    const ifIn = (name, names) => (name !== null && Object.hasOwn(names, name) ? name : null);
    [this.shown, this.atlas, this.flagged] = [shown, atlasOf(shown), []];
    if (!shown.is_saved) this.feedback = "";
    const selected = newcomer(before.cards, shown.cards) ?? ifIn(this.selected, shown.cards);
    this.isHeld &&= selected === this.selected;
    this.selected = selected;
    this.brush =
      newcomer(before.continents, shown.continents) ?? ifIn(this.brush, shown.continents);
    if (!Object.keys(shown.cards).length) this.tool = "add";
  }

  /** @param {Partial<Pick<Tools, "tool" | "selected" | "isHeld" | "brush" | "isOneWay" | "flagged" | "feedback">>} changes */
  change(changes) {
    Object.assign(this, { isHeld: false, flagged: [], feedback: "" }, changes);
    this.#onChange();
  }

  /** @param {Tool} tool */
  use(tool) {
    const home = this.selected === null ? null : this.atlas(this.selected).continent;
    this.change({ tool, brush: (tool === "paint" && home) || this.brush });
  }

  /** Whether the next click is for a place, whatever lies there. */
  get wantsPoint() {
    return this.tool === "add" || (this.tool === "move" && this.isHeld);
  }

  /** @param {Point} point */
  pickPoint(point) {
    if (this.tool === "add") return this.#ask("AddTerritory", { at: point });
    return this.move(/** @type {string} */ (this.selected), point);
  }

  /** @param {string | null} name Null for the sea. */
  pick(name) {
    const { tool, selected, isHeld } = this;
    if (name === null || tool === "select" || (isHeld && name === selected))
      this.change({ selected: name });
    else if (tool === "paint") this.paint([name]);
    else if (isHeld && selected !== null) this.toggleBorder(selected, name);
    else this.change({ selected: name, isHeld: true });
  }

  /** @type {(name: string, to: Point) => Promise<boolean>} */
  move(name, to) {
    this.change({ selected: name });
    return this.#ask("MoveTerritory", { name, to });
  }

  /** Drawing a border that is already there takes it away. @type {(source: string, target: string) => void} */
  toggleBorder(source, target) {
    const { twoWay, onlyTo } = this.atlas(source);
    const isThere = (this.isOneWay ? onlyTo : twoWay).includes(target);
    this.change({ selected: source });
    this.#ask("SetBorder", {
      source,
      target,
      way: isThere ? "none" : this.isOneWay ? "one" : "both",
    });
  }

  /** @param {string[]} territories */
  paint(territories) {
    return this.brush === null
      ? this.#ask("AddContinent", { territories })
      : this.#ask("Paint", { territories, continent: this.brush });
  }

  /** Lets go of one thing at a time. */
  escape() {
    if (this.isHeld || this.flagged.length) this.change({});
    else this.change(this.tool === "select" ? { selected: null } : { tool: "select" });
  }

  get instruction() {
    const { selected, isHeld, brush, shown } = this;
    const adding = shown.has_discs
      ? "Pick a place for a new territory."
      : "Pick the sea to raise new land, or a territory to divide it.";
    return {
      select: "Pick a territory to change it. Drag a marker or a title to move it.",
      add: selected === null ? adding : `${adding} Press R to rename ${selected}.`,
      move: isHeld ? `Pick a new place for ${selected}.` : "Pick a territory to move.",
      border: isHeld
        ? `Pick a territory to join to ${selected}, or to part from it.`
        : "Pick two territories to draw their border, or to remove it.",
      paint: brush
        ? `Pick territories for ${brush}.`
        : "Pick the first territory of a new continent.",
    }[this.tool];
  }
}
