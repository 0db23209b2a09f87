import assert from "node:assert/strict";
import { test } from "node:test";
import { Choices } from "../../risk_widget/js/state/choices.js";
import * as samples from "./samples.js";

const { attacking, card, fortifying, frame, move, position, prompt, reinforcing } = samples;
const pair = ({ from, to }) => `${from} to ${to}`;

function given(asked, changes) {
  const choices = new Choices();
  choices.carryOver(asked, frame(1, changes));
  return choices;
}

test("a source is picked, then a target, and going back takes them in turn", () => {
  const choices = given(attacking());
  choices.pick("Chile");
  choices.pick("Brazil");
  assert.deepEqual([pair(choices), choices.dice, choices.chance], ["Chile to Brazil", 2, 0.1]);
  choices.back();
  assert.equal(pair(choices), "Chile to null");
  choices.back();
  assert.equal(pair(choices), "null to null");
});

test("a target alone is attacked from its strongest source", () => {
  const choices = given(attacking());
  assert.equal(choices.pick("Brazil"), true);
  assert.equal(pair(choices), "Peru to Brazil");
  assert.equal(choices.pick("Japan"), false);
  assert.equal(pair(choices), "Peru to Brazil");
  choices.pick("Peru");
  assert.equal(pair(choices), "null to null");
});

test("when fortifying, a second source is the destination, and all that can move is offered", () => {
  const choices = given(fortifying());
  choices.pick("Peru");
  choices.pick("Chile");
  assert.deepEqual([pair(choices), choices.amount], ["Peru to Chile", 8]);
});

test("an attack stays chosen after a roll, but not into the next phase", () => {
  const choices = given(attacking());
  choices.pick("Brazil");
  choices.carryOver(attacking(), frame(2));
  assert.equal(pair(choices), "Peru to Brazil");
  choices.carryOver(prompt(null), frame(3, { position: position({ phase: "defend" }) }));
  choices.carryOver(attacking(), frame(4));
  assert.equal(pair(choices), "Peru to Brazil");
  choices.carryOver(fortifying(), frame(5));
  assert.equal(pair(choices), "null to null");
});

test("after a conquest the armies that moved in are the next source", () => {
  const conquest = { move: move("occupy", { source: "Chile", target: "Peru" }) };
  assert.equal(pair(given(attacking(), conquest)), "Peru to null");
  conquest.move.target = "Japan"; // which can attack nothing
  assert.equal(pair(given(attacking(), conquest)), "Chile to null");
});

test("once only the kept armies are left, the target is dropped", () => {
  const choices = given(attacking());
  choices.pick("Brazil");
  choices.keep = 8;
  choices.carryOver(attacking(), frame(2));
  assert.deepEqual([pair(choices), choices.keep], ["Peru to Brazil", 8]);
  const sources = { Peru: { dice: 3, most: 7, targets: { Brazil: 0.8 } } };
  choices.carryOver(attacking({ sources }), frame(3));
  assert.deepEqual([pair(choices), choices.keep], ["Peru to null", 1]);
});

test("fewer dice are remembered for one turn only", () => {
  const choices = given(attacking());
  choices.diceWanted = 1;
  choices.carryOver(attacking(), frame(2));
  assert.equal(choices.dice, 1);
  choices.carryOver(reinforcing(), frame(3));
  assert.equal(choices.dice, 3);
});

test("the best set is picked, with each wild card once, and another can be made", () => {
  const hand = [card(null), card("Peru"), card(null), card("Chile")];
  const sets = [
    { cards: [card("Peru"), card(null), card(null)], armies: 10, bonuses: ["Peru"] },
    { cards: [card("Peru"), card("Chile"), card(null)], armies: 4, bonuses: ["Peru", "Chile"] },
  ];
  const choices = given(reinforcing({ sets }), { hand });
  assert.deepEqual([choices.cards, choices.cardSet.armies], [[1, 0, 2], 10]);
  choices.toggleCard(0);
  assert.deepEqual([choices.cardSet, choices.bonusTerritory], [undefined, null]);
  choices.toggleCard(3);
  choices.bonus = "Chile";
  assert.deepEqual([choices.cardSet.armies, choices.bonusTerritory], [4, "Chile"]);
  choices.toggleCard(0);
  assert.deepEqual(choices.cards, [2, 3, 0]);
});
