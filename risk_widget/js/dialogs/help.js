// How to play, under the rules of the game on the table.

/** @import { Rules } from "../messages.js" */
/** @import { Dialog } from "../components/dialog.js" */
import { html } from "../lib/dom.js";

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
  ["M", "move the armies in, or fortify"],
  ["E", "end the attack or the turn"],
  ["O", "see the odds of the attack in hand"],
  ["H", "ask for a hint, in a solo game"],
  ["S", "skip the bots' animation"],
  ["Esc", "take back a selection, or close this"],
];

/**
 * @param {Rules} rules
 * @returns {[string, string][]}
 */
function sections(rules) {
  const minimum = rules.min_reinforcements ? ` (never fewer than ${rules.min_reinforcements})` : "";
  const worth =
    rules.cards === "fixed"
      ? "Infantry fetch 4 armies, cavalry 6, artillery 8 and a mixed set 10."
      : "The table's first set fetches 4 armies, and the next ones 6, 8, 10, 12, 15, 20 and so on, whoever trades them.";
  const bonus = rules.territory_bonus
    ? ` Once a turn, a traded card that shows a territory of yours adds ${rules.territory_bonus} armies there.`
    : "";
  const route =
    rules.fortify === "adjacent"
      ? "a neighbor that you also hold"
      : "another that you can reach without crossing foreign land";
  const captured = rules.trade_on_elimination
    ? "You may trade them on the spot, and must until you hold four or fewer."
    : "They can be traded from your next turn.";
  return [
    [
      "The goal",
      "Outlast every other player. Against a single bot there is also a gray neutral army, which only defends and which you need not defeat.",
    ],
    [
      "1. Reinforce",
      `Your turn opens with one new army for every three territories${minimum}, and the bonus of each continent that is wholly yours. Click your territories to place them.`,
    ],
    [
      "2. Attack",
      "Pick one of your territories, then an enemy across a border or a gold sea route. A border with an arrow can be crossed only that way. You roll up to three dice, one for each army that can leave home; the defender rolls up to two. The best dice are matched, then the second best, and each lost match costs an army. The defender wins ties. A blitz keeps rolling for you.",
    ],
    [
      "Conquest",
      "When the last defender falls, you advance with at least one army for each die of your last roll. One army always stays behind. The percentage on a target is your exact chance to take it with a blitz.",
    ],
    ["3. Fortify", `To close your turn you may shift armies from one territory to ${route}.`],
    [
      "Cards",
      `A turn with a conquest earns one card. Trade three while reinforcing: all alike, all different, or any with a wild. ${worth}${bonus} With five in hand you have to trade.`,
    ],
    ["Elimination", `Take a player's last territory and their cards are yours. ${captured}`],
  ];
}

/**
 * @param {Dialog} dialog
 * @param {Rules} rules
 */
export function openHelp(dialog, rules) {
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
    list("rw-rules", sections(rules)),
    list("rw-keys", KEYS),
  );
  dialog.open({ title: "How to play", kind: "help", body: [text] });
}
