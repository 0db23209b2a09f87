// The continents, with their names and bonuses.

/** @import { Ask } from "../types.js" */
/** @import { Tools } from "./tools.js" */
import { button, closeButton, div, html, set, setText } from "../lib/dom.js";
import { count } from "../text/words.js";
import { colorOf } from "./canvas.js";
import { rowList, textField } from "./fields.js";

/** @type {(tools: Tools, ask: Ask<boolean>) => {el: HTMLElement, show: () => void}} */
export function createContinents(tools, ask) {
  const rows = rowList("rw-continents-list", createRow);
  const attributes = { "data-slot": "end", "data-to-map": true };
  const add = button(
    "New continent",
    () => tools.change({ tool: "paint", brush: null }),
    attributes,
  );
  const suggest = button("Suggest bonuses", () => ask("SuggestBonuses"), {
    "data-slot": "end",
    title: "By each continent's size, and how much of it lies open to attack",
  });
  const heading = div("rw-heading", html("span", {}, "Continents"), html("span", {}, "Bonus"));

  function createRow() {
    let name = "";
    const swatch = button("", () => tools.change({ tool: "paint", brush: name }), {
      class: "rw-brush",
      "data-to-map": true,
    });
    const title = textField({}, (to, old) => ask("RenameContinent", { name: old, to }));
    const bonus = textField(
      { type: "number", maxlength: null },
      async (typed, continent) =>
        typed !== "" && ask("SetBonus", { continent, bonus: Math.round(Number(typed)) }),
    );
    const remove = closeButton("", () => ask("RemoveContinent", { name }));
    return {
      el: html("li", {}, swatch, title.el, bonus.el, remove),
      /** @param {string} continent */
      show(continent) {
        const { artwork, continents } = tools.shown;
        const { territories, bonus: armies } = continents[(name = continent)];
        const size = count(territories.length, "territory", "territories");
        swatch.style.setProperty("--rim", colorOf(artwork, name));
        setText(swatch, String(territories.length));
        set(swatch, {
          "aria-label": `Paint with ${name}`,
          "aria-pressed": String(tools.tool === "paint" && tools.brush === name),
          title: `${size}. Pick it to paint more.`,
        });
        title.show(name);
        bonus.show(String(armies), name);
        set(title.el, { "aria-label": `Name of ${name}` });
        set(bonus.el, { "aria-label": `Bonus of ${name}` });
        set(remove, { "aria-label": `Remove ${name}` });
      },
    };
  }

  return {
    el: html(
      "section",
      { "aria-label": "Continents" },
      heading,
      rows.el,
      div("rw-buttons", add, suggest),
    ),
    show() {
      const names = Object.keys(tools.shown.continents);
      rows.show(names);
      set(add, { disabled: !Object.keys(tools.shown.cards).length });
      set(suggest, { disabled: !names.length });
    },
  };
}
