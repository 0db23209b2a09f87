// Whether the map can be played, and if not, where to mend it.

/** @import { EditorDisplay, Problem } from "../messages.js" */
import { mapSize } from "../components/thumbnail.js";
import { button, html, set, setText } from "../lib/dom.js";
import { count } from "../text/words.js";
import { rowList } from "./fields.js";

const MOST_LISTED = 4;

/**
 * Each leads to its territories.
 * @param {(names: string[]) => void} visit
 */
export function problemList(visit) {
  return rowList("rw-problems", () => {
    /** @type {string[]} */
    let names = [];
    const link = button("", () => visit(names), { class: null });
    return {
      el: html("li", {}, link),
      /** @param {Problem & {isGrave?: boolean}} problem */
      show({ text, territories, isGrave }) {
        names = territories;
        setText(link, text);
        set(link, { disabled: !names.length, "data-grave": isGrave });
      },
    };
  });
}

/** @param {(names: string[]) => void} visit */
export function createProblems(visit) {
  const [verdict, size, list] = [html("b", { role: "status" }), html("small"), problemList(visit)];
  return {
    el: html("section", { "aria-label": "Problems" }, html("p", {}, verdict, size), list.el),
    /** @param {EditorDisplay} shown */
    show({ problems, doubts, cards, continents, autosave_error: error }) {
      const grave = problems.slice(0, MOST_LISTED).map((each) => ({ ...each, isGrave: true }));
      const unsaved = error ? [{ text: error, territories: [], isGrave: true }] : [];
      setText(
        verdict,
        problems.length ? count(problems.length, "problem", "problems") : "Playable",
      );
      set(verdict, { "data-grave": problems.length > 0 });
      setText(size, mapSize(Object.keys(cards).length, Object.keys(continents).length));
      list.show([...unsaved, ...grave, ...doubts]);
    },
  };
}
