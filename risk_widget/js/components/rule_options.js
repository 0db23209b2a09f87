// The options behind the presets, as data. The kernel judges whether they go together.

/** @import { Rules } from "../types.js" */

/**
 * @typedef {object} RuleOption
 * @property {string} name A field of the rules or, after "dice.", of their dice.
 * @property {string} label
 * @property {[value: unknown, label: string][]} [choices] Without any, it is a checkbox.
 * @property {(rules: Rules, seats: number) => unknown} [applies] Otherwise it is hidden and reset.
 */

/** @type {(values: number[], unit?: string) => [number, string][]} */
const numbers = (values, unit = "") => values.map((value) => [value, `${value}${unit}`]);

/** @type {RuleOption[]} */
export const RULE_OPTIONS = [
  {
    name: "goal",
    label: "Goal",
    choices: [
      ["world", "The whole world"],
      ["missions", "Secret missions"],
      ["capitals", "Capitals"],
      ["fortress", "Fortress capitals"],
      ["percent", "A share of the map"],
    ],
  },
  {
    name: "percent",
    label: "Share to win",
    choices: numbers([51, 60, 70, 80, 90], "%"),
    applies: ({ goal }) => goal === "percent",
  },
  { name: "teams", label: "Teams", choices: [[null, "None"], ...numbers([2, 3, 4], " teams")] },
  {
    name: "round_limit",
    label: "Round limit",
    choices: [[null, "None"], ...numbers([5, 10, 15, 20, 30, 50], " rounds")],
  },
  {
    name: "score",
    label: "Then wins",
    choices: [
      ["territories", "Most territories"],
      ["armies", "Most armies"],
    ],
    applies: (rules) => rules.round_limit,
  },
  {
    name: "setup",
    label: "Placement",
    choices: [
      ["random", "Random"],
      ["manual", "Manual"],
      ["claim", "Claim in turn"],
    ],
  },
  {
    name: "cards",
    label: "Cards",
    choices: [
      ["incremental", "Incremental: 4, 6, 8…"],
      ["fixed", "Fixed: 4 to 10"],
      ["capped", "Capped"],
      ["slow", "Slow: 4, 5, 6…"],
      ["exponential", "Exponential: 5, 7, 10…"],
      ["none", "None"],
    ],
  },
  {
    name: "card_cap",
    label: "Most for a set",
    choices: numbers([10, 15, 20, 30, 50], " armies"),
    applies: ({ cards }) => cards === "capped",
  },
  {
    name: "fortify",
    label: "Fortifying",
    choices: [
      ["connected", "One move, any route"],
      ["adjacent", "One move, next door"],
      ["unlimited", "Unlimited"],
    ],
  },
  { name: "dice.attack", label: "Attack dice", choices: numbers([1, 2, 3]) },
  { name: "dice.defense", label: "Defense dice", choices: numbers([1, 2, 3]) },
  {
    name: "dice.ties",
    label: "Ties go to",
    choices: [
      ["defender", "The defender"],
      ["attacker", "The attacker"],
    ],
  },
  { name: "fog", label: "Fog of war" },
  { name: "blizzards", label: "Blizzards" },
  { name: "balanced_blitz", label: "Balanced blitz" },
  { name: "fair_deal", label: "Fair deal", applies: ({ setup }) => setup !== "claim" },
  {
    name: "trade_on_elimination",
    label: "Cash captured cards at once",
    applies: ({ cards }) => cards !== "none",
  },
  { name: "neutral", label: "Neutral army", applies: (_, seats) => seats === 2 },
  { name: "short_game", label: "Short game", applies: ({ goal }) => goal === "capitals" },
  {
    name: "any_elimination",
    label: "Anyone may kill a target",
    applies: ({ goal }) => goal === "missions",
  },
  {
    name: "through_allies",
    label: "Routes through allies",
    applies: ({ teams, fortify }) => teams && fortify !== "adjacent",
  },
];

/** @type {(rules: Rules, name: string) => unknown} */
export const valueOf = (rules, name) => name.split(".").reduce((part, key) => part[key], rules);

/** @type {(rules: Rules, name: string, value: unknown) => Rules} */
function withValue(rules, name, value) {
  const [field, part] = name.split(".");
  return { ...rules, [field]: part ? { ...rules[field], [part]: value } : value };
}

/**
 * The rules with one option changed, and those that no longer apply back at their defaults.
 * @param {Rules} rules Whole, as are the defaults.
 * @param {{name: string, value: unknown}} change
 * @param {Rules} defaults
 * @param {number} seats
 */
export function changed(rules, { name, value }, defaults, seats) {
  let now = withValue(rules, name, value);
  for (const { name: other, applies } of RULE_OPTIONS)
    if (applies && !applies(now, seats)) now = withValue(now, other, valueOf(defaults, other));
  return now;
}
