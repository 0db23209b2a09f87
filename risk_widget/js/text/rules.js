// A game's rules in words: in brief for a lobby or a list, and in full for How to play.

/** @import { Position } from "../messages.js" */
/** @import { Rules } from "../types.js" */
import { count, listed } from "./words.js";

/** @type {Record<string, string>} */
const GOALS = { missions: "secret missions", capitals: "capitals", fortress: "fortress capitals" };
/** @type {Record<string, string>} */
const SET_VALUES = {
  incremental:
    "The table's first set fetches 4 armies, and the next ones 6, 8, 10, 12, 15, 20 and so on, whoever trades them.",
  fixed: "Infantry fetch 4 armies, cavalry 6, artillery 8 and a mixed set 10.",
  slow: "The table's first set fetches 4 armies, and each later one fetches one more.",
  exponential:
    "The table's sets fetch 5, 7, 10, 13, 17, 23 and so on, each 30% more than the last.",
};
const ORDINALS = ["", "one die", "two dice", "three dice"];

/** @param {Rules} rules */
export const isClub = (rules) => rules.fortify === "adjacent" && !rules.min_reinforcements;

/**
 * Such as "2v2".
 * @param {number} teams
 * @param {number} seats
 */
const format = (teams, seats) =>
  Array(teams)
    .fill(seats / teams)
    .join("v");

/**
 * What sets a game apart, as short phrases.
 * @param {Rules} rules
 * @param {number} seats
 * @returns {string[]}
 */
export function inBrief(rules, seats) {
  const { goal, cards, teams, round_limit: limit } = rules;
  return [
    goal === "percent" ? `${rules.percent ?? 70}% of the map` : (GOALS[goal] ?? "world conquest"),
    rules.short_game && "short game",
    teams && (seats % teams ? `${teams} teams` : format(teams, seats)),
    limit && count(limit, "round", "rounds"),
    rules.fog && "fog of war",
    rules.blizzards && "blizzards",
    { claim: "claiming", manual: "manual placement" }[String(rules.setup)],
    rules.fair_deal && "fair deal",
    rules.neutral === false && seats === 2 && "no neutral army",
    isClub(rules) ? "club rules" : rules.fortify !== "connected" && `${rules.fortify} fortifying`,
    Array.isArray(cards) ? "house cards" : `${cards === "none" ? "no" : cards} cards`,
    rules.balanced_blitz && "balanced blitz",
    rules.dice && "house dice",
  ].filter(Boolean);
}

/** @param {string | number | null | undefined} timer */
export function timerInWords(timer) {
  return timer === "correspondence" ? "24 hours a turn" : timer ? `${timer} seconds a turn` : "";
}

/**
 * @param {Position} position
 * @param {string} aim What the goal strip says.
 */
function goalInWords({ rules, seats }, aim) {
  const fallback = rules.any_elimination
    ? "A player whom you are to eliminate may fall to anyone."
    : "If someone else eliminates your target, your mission becomes a number of territories.";
  /** @type {Record<string, string>} */
  const goals = {
    missions: `Complete your secret mission, which is shown above the map. It counts only in your own turn. ${fallback}`,
    capitals: `${aim}. Everyone picks a capital in secret after set-up, and it is marked with a crown. Losing yours does not put you out.`,
    fortress: `${aim}. Everyone picks one in secret after set-up, and it is marked with a crown. It starts with 3 more armies, earns its holder 2 a turn, and defends with up to three dice.`,
    percent: `${aim}, by a conquest.`,
  };
  const hasNeutral = seats.length === 2 && rules.neutral !== false;
  const [first, second] = rules.score ? ["armies", "territories"] : ["territories", "armies"];
  return [
    goals[rules.goal] ?? `Outlast every other ${rules.teams ? "team" : "player"}.`,
    rules.goal && "The last one standing wins too.",
    hasNeutral && "The gray neutral army only defends, and you need not defeat it.",
    rules.round_limit &&
      `After round ${rules.round_limit} the most ${first} win. A tie goes to the most ${second}, and then to the earlier mover.`,
  ];
}

/** @param {Rules} rules */
function diceInWords({ dice }) {
  const { attack = 3, defense = 2, ties = "defender" } = dice ?? {};
  const edits = ["attack", "defense"].flatMap((side) => {
    const { faces = [], weights = [] } = dice?.[`${side}_die`] ?? {};
    const [bonus, isLoaded] = [dice?.[`${side}_bonus`], new Set(weights).size > 1];
    const isUsual = !dice || (faces.join() === "1,2,3,4,5,6" && !isLoaded);
    return [
      !isUsual &&
        `The ${side} dice have the faces ${faces.join(", ")}${isLoaded ? ", and are loaded" : ""}.`,
      bonus && `The best ${side} die gets ${bonus > 0 ? "+" : "−"}${Math.abs(bonus)}.`,
    ];
  });
  return [
    `You roll up to ${ORDINALS[attack]}, one for each army that can leave home; the defender rolls up to ${ORDINALS[defense]}.`,
    "The dice are matched from the best down, and each lost match costs an army.",
    `The ${ties} wins ties.`,
    ...edits,
  ];
}

/** @param {Rules} rules */
function cardsInWords({ cards, card_cap: cap = 20, territory_bonus: bonus }) {
  if (cards === "none") return ["This game has no cards."];
  const own = Array.isArray(cards)
    ? `The table's sets fetch ${listed(cards.map(String))} armies, and the last value repeats.`
    : `The table's sets fetch 4, 6, 8, 10, 12, 15, 20 and so on, but never more than ${cap}.`;
  return [
    "A turn with a conquest earns one card. Trade three while reinforcing: all alike, all different, or any with a wild.",
    SET_VALUES[String(cards)] ?? own,
    bonus &&
      `Once a turn, a traded card that shows a territory of yours adds ${bonus} armies there.`,
    "With five in hand you have to trade.",
  ];
}

/** @param {Rules} rules */
function fortifyingInWords({ fortify, teams, through_allies: throughAllies }) {
  const land = throughAllies ? "your team's" : "your own";
  const route =
    fortify === "adjacent"
      ? `a neighbor that ${teams ? "your team" : "you"} also ${teams ? "holds" : "hold"}`
      : `another that you can reach through ${land} land`;
  const often = fortify === "unlimited" ? ", as often as you like" : "";
  return [`To close your turn you may shift armies from one territory to ${route}${often}.`];
}

/** @param {string | number | null | undefined} timer */
function timeInWords(timer) {
  if (timer !== "correspondence")
    return [
      timer &&
        `A turn may take ${timer} seconds. Then your armies are placed for you, and it ends.`,
    ];
  return [
    "You have 24 hours for a turn, and one hour once you have begun it.",
    "If you miss a turn, you place its armies at the end of your next. Three misses running put you out.",
  ];
}

/**
 * @param {Position} position
 * @param {string} aim What the goal strip says.
 * @param {string | number | null} [timer]
 * @returns {[title: string, text: string][]}
 */
export function howToPlay(position, aim, timer) {
  const { rules } = position;
  const minimum = rules.min_reinforcements ? ` (never fewer than ${rules.min_reinforcements})` : "";
  /** @type {Record<string, unknown[]>} */
  const sections = {
    "The goal": goalInWords(position, aim),
    Teams: [
      rules.teams &&
        "Allies have kindred colors, see each other's cards and win together. You cannot attack an ally. You can place on or fortify to an ally's land, and those armies become theirs. A continent pays only a single owner.",
    ],
    Fog: [
      rules.fog &&
        `You see only ${rules.teams ? "your team's" : "your own"} land and what borders it, and the log has only what you saw. The end of the game reveals everything.`,
    ],
    "Set-up": [
      rules.setup === "claim" &&
        "The players take turns to claim an empty territory, and then to place their other armies.",
      rules.blizzards &&
        "Frozen territories cannot be entered, and their continents pay in full without them.",
    ],
    "1. Reinforce": [
      `Your turn opens with one new army for every three territories${minimum}, and the bonus of each continent that is wholly yours. Click your territories to place them.`,
    ],
    "2. Attack": [
      "Pick one of your territories, then an enemy across a border or a gold sea route. A border with an arrow can be crossed only that way.",
      ...diceInWords(rules),
      rules.balanced_blitz
        ? "A blitz is settled at once, and is balanced: the unlikeliest results never happen."
        : "A blitz keeps rolling for you.",
    ],
    Conquest: [
      "When the last defender falls, you advance with at least one army for each die of your last roll. One army always stays behind. The percentage on a target is your exact chance to take it with a blitz.",
    ],
    "3. Fortify": fortifyingInWords(rules),
    Cards: cardsInWords(rules),
    Elimination:
      rules.cards === "none"
        ? []
        : [
            "Take a player's last territory and their cards are yours.",
            rules.trade_on_elimination
              ? "You may trade them on the spot, and must until you hold four or fewer."
              : "They can be traded from your next turn.",
          ],
    Time: timeInWords(timer),
  };
  return Object.entries(sections)
    .map(
      ([title, parts]) =>
        /** @type {[string, string]} */ ([title, parts.filter(Boolean).join(" ")]),
    )
    .filter(([, text]) => text);
}
