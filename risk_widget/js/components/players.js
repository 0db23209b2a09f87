// The people who share a screen, in the dialog for a new game.

import { checkbox, div, html, set } from "../lib/dom.js";
import { plainChoices, segments } from "./segments.js";

const MOST = 8;

/**
 * Seats go to the teams in turn, so allies need bots between them.
 * @param {string[]} names
 * @param {number} teams
 * @returns {(string | null)[]}
 */
export function asOneTeam(names, teams) {
  return names.flatMap((name, index) => [...Array(index ? teams - 1 : 0).fill(null), name]);
}

/**
 * @param {(string | null)[]} seated
 * @param {() => void} onChange
 */
export function createPlayers(seated, onChange) {
  const given = seated.filter((name) => name !== null);
  let people = given.length;
  const fields = Array.from({ length: MOST }, (_, index) => {
    const name = `Player ${index + 1}`;
    const value = given[index] === "You" ? "" : given[index];
    const attributes = { type: "text", maxlength: 24, placeholder: name, "aria-label": name };
    return html("input", { ...attributes, value, autocomplete: "off" });
  });
  const allied = checkbox("We play as one team", "rw-check", onChange);
  allied.input.checked = seated.includes(null);
  const control = segments("People", (value) => {
    people = value;
    onChange();
  });
  const note = html("small");
  const names = div("rw-names", ...fields);
  const label = html("span", { "aria-hidden": "true" }, "People");
  return {
    el: div("rw-option", label, control.el, note, names, allied.el),
    get count() {
      return people;
    },
    /** @param {number | null} teams */
    show(teams) {
      control.show(plainChoices(...fields.map((_, index) => index + 1)), people);
      note.textContent = people > 1 ? "You share this screen, which is covered between turns." : "";
      for (const node of [names, note]) set(node, { hidden: people < 2 });
      fields.forEach((field, index) => set(field, { hidden: index >= people }));
      set(allied.el, { hidden: people < 2 || !teams });
    },
    /**
     * By seat. Someone who plays alone keeps a name that was given in a cell.
     * @param {number | null} teams
     */
    seated(teams) {
      if (people < 2) return given.length === 1 ? seated : null;
      const typed = fields.slice(0, people).map((field) => field.value.trim() || field.placeholder);
      return teams && allied.input.checked ? asOneTeam(typed, teams) : typed;
    },
  };
}
