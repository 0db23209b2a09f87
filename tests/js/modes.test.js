import assert from "node:assert/strict";
import { test } from "node:test";
import { changed } from "../../risk_widget/js/components/rule_options.js";
import { howToPlay, inBrief } from "../../risk_widget/js/text/rules.js";

const CLASSIC = { cards: "incremental", setup: "random", fortify: "connected" };
const DEFAULTS = { ...CLASSIC, goal: "world", percent: 70, neutral: true, dice: { attack: 3 } };
const help = (rules) =>
  Object.fromEntries(howToPlay({ rules: { ...CLASSIC, ...rules }, seats: [{}, {}, {}, {}] }, ""));

test("an option goes back to its default when it no longer applies", () => {
  const rules = { ...DEFAULTS, goal: "percent", percent: 90 };
  const now = changed(rules, { name: "goal", value: "capitals" }, DEFAULTS, 4);
  assert.deepEqual([now.goal, now.percent], ["capitals", 70]);
});

test("a change to the dice leaves the defaults alone", () => {
  const now = changed(DEFAULTS, { name: "dice.attack", value: 2 }, DEFAULTS, 4);
  assert.deepEqual([now.dice.attack, DEFAULTS.dice.attack], [2, 3]);
});

test("the rules in brief name what sets a game apart", () => {
  const rules = { ...CLASSIC, goal: "percent", teams: 3, fog: true, cards: [3, 5] };
  assert.deepEqual(inBrief(rules, 6), ["70% of the map", "2v2v2", "fog of war", "house cards"]);
});

test("How to play has a section only for what is in the game", () => {
  assert.deepEqual([help({}).Fog, help({}).Teams], [undefined, undefined]);
  assert.match(help({ fog: true, teams: 2 }).Fog, /your team's land/);
  assert.equal(help({ cards: "none" }).Elimination, undefined);
  assert.match(help({ cards: [3, 5] }).Cards, /fetch 3 and 5 armies/);
});
