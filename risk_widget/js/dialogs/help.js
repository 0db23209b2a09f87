// How to play, under the rules of the game on the table.

/** @import { RiskFrame } from "../messages.js" */
/** @import { Dialog } from "../components/dialog.js" */
import { html } from "../lib/dom.js";
import { howToPlay } from "../text/rules.js";

const KEYS = [
  ["Tab, arrows", "move between markers; Enter picks one"],
  ["N", "go to the next ringed marker"],
  ["F", "find a territory, or list the continents"],
  ["+, −, 0", "zoom in, zoom out, see the whole map (or Ctrl+wheel, or pinch)"],
  ["Shift+arrows", "pan the map (or drag it)"],
  ["Shift+Enter", "place all your armies there (or Shift+click)"],
  ["T, U, A", "trade, undo a placement, auto-place"],
  ["R, B", "roll, blitz"],
  ["1, 2, 3", "choose dice, in attack and defense"],
  ["M", "move the armies in, fortify, or confirm a capital"],
  ["E", "end the attack or the turn"],
  ["O", "see the odds of the attack in hand"],
  ["H", "ask for a hint, in a solo game"],
  ["S", "skip the bots' animation"],
  ["Esc", "take back a selection, or close this"],
];

/**
 * @param {Dialog} dialog
 * @param {RiskFrame} frame
 * @param {string | number | null} [timer]
 */
export function openHelp(dialog, { position, goal }, timer) {
  openManual(dialog, howToPlay(position, goal?.text ?? "", timer), KEYS);
}

/** Each entry is a term and its text. @type {(dialog: Dialog, rules: string[][], keys: string[][]) => void} */
export function openManual(dialog, rules, keys) {
  /** @type {(className: string, entries: string[][]) => HTMLElement} */
  const list = (className, entries) =>
    html(
      "div",
      { class: className },
      ...entries.map(([term, text]) => html("p", {}, html("b", {}, term), html("span", {}, text))),
    );
  const text = html(
    "div",
    { tabindex: 0, class: "rw-help" },
    list("rw-rules", rules),
    list("rw-keys", keys),
  );
  dialog.open({ title: "How to play", kind: "help", body: [text] });
}
