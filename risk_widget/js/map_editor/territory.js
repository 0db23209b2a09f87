// The selected territory's name, continent, card and borders.

/** @import { Ask } from "../types.js" */
/** @import { Tools } from "./tools.js" */
import { labeled } from "../components/dialog.js";
import { button, closeButton, div, html, set, setText } from "../lib/dom.js";
import { choiceField, rowList, textField } from "./fields.js";

/** @typedef {"both" | "to" | "from"} Way */

/** @type {[Way, string][]} */
const WAYS = [
  ["both", "Both ways"],
  ["to", "Only to it"],
  ["from", "Only from it"],
];
/** @type {[string, string][]} */
const SYMBOLS = [
  ["infantry", "Infantry"],
  ["cavalry", "Cavalry"],
  ["artillery", "Artillery"],
];

/** @type {(tools: Tools, ask: Ask<boolean>) => {el: HTMLElement, show: () => void, rename: () => void}} */
export function createTerritory(tools, ask) {
  let name = "";
  const title = textField({}, (to, old) => ask("RenameTerritory", { name: old, to }));
  // `true` stands for a new continent.
  const home = choiceField("Continent", (/** @type {string | null | true} */ continent) =>
    continent === true
      ? ask("AddContinent", { territories: [name] })
      : ask("Paint", { territories: [name], continent }),
  );
  const card = choiceField("Card", (/** @type {string} */ symbol) =>
    ask("SetCard", { name, symbol }),
  );
  const borders = rowList("rw-borders-list", createBorder);
  const add = button("Add a border", () => tools.change({ tool: "border", isHeld: true }), {
    "data-slot": "end",
    "data-to-map": true,
  });
  const remove = button("Remove territory", () => ask("RemoveTerritory", { name }), {
    "data-slot": "end",
    title: "Key: Delete",
  });
  const el = html(
    "section",
    { "aria-label": "Territory" },
    labeled("Territory", title.el),
    div("rw-pair", labeled("Continent", home.el), labeled("Card", card.el)),
    div("rw-buttons", remove),
    div("rw-heading", "Borders"),
    borders.el,
    div("rw-buttons", add),
  );

  function createBorder() {
    let other = "";
    const label = html("span");
    const way = choiceField("", (/** @type {Way} */ chosen) => {
      const [source, target] = chosen === "from" ? [other, name] : [name, other];
      ask("SetBorder", { source, target, way: chosen === "both" ? "both" : "one" });
    });
    const part = closeButton("", () =>
      ask("SetBorder", { source: name, target: other, way: "none" }),
    );
    return {
      el: html("li", {}, label, way.el, part),
      /** @param {[string, Way]} border */
      show([neighbor, now]) {
        setText(label, (other = neighbor));
        way.show(WAYS, now, `Border with ${other}`);
        set(part, { "aria-label": `Remove the border with ${other}` });
      },
    };
  }

  return {
    el,
    rename: () => (title.el.focus(), title.el.select()),
    show() {
      const { selected, shown, atlas } = tools;
      set(el, { hidden: selected === null });
      if (selected === null) return;
      const { continent, twoWay, onlyTo, onlyFrom } = atlas((name = selected));
      /** @type {(way: Way) => (other: string) => [string, Way]} */
      const going = (way) => (other) => [other, way];
      const all = [
        ...twoWay.map(going("both")),
        ...onlyTo.map(going("to")),
        ...onlyFrom.map(going("from")),
      ];
      /** @type {[string, string][]} */
      const homes = Object.keys(shown.continents).map((each) => [each, each]);
      title.show(name);
      home.show([...homes, [null, "None"], [true, "A new one"]], continent);
      card.show(SYMBOLS, shown.cards[name]);
      borders.show(all.sort(([a], [b]) => a.localeCompare(b, [], { numeric: true })));
    },
  };
}
