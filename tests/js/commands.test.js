import assert from "node:assert/strict";
import { test } from "node:test";
import { commandsOf } from "../../risk_widget/js/state/commands.js";
import { tableAt } from "./kernel.js";
import * as samples from "./samples.js";

const { attacking, card, fortifying, frame, move, prompt, reinforcing, room } = samples;
const [source, target] = ["Peru", "Brazil"];
const ATTACKED = { turn: 1, battle: { source: "Brazil", target: "Peru", dice: 3 } };
const HAND = ["Peru", "Japan", null].map(card);
const SETS = [{ cards: HAND, armies: 6, bonuses: ["Peru"] }];

const commands = (state, page = {}) => commandsOf(state, state.frame.position, page);
const enabled = (state) =>
  ["main", "other", "undo", "end"]
    .map((slot) => commands(state)[slot])
    .filter((command) => command && !command.disabled)
    .map((command) => command.label);

for (const [slot, key, action, asked, changes = {}, picks = []] of [
  ["main", "a", { type: "AutoPlace" }, prompt("setup"), { reserve: 1 }],
  ["main", "t", { type: "Trade", cards: HAND, bonus: "Peru" }, reinforcing({ sets: SETS })],
  ["main", "r", { type: "Attack", source, target, dice: 3 }, attacking(), {}, [target]],
  ["other", "b", { type: "Blitz", source, target, keep: 1 }, attacking(), {}, [target]],
  ["end", "e", { type: "EndPhase" }, attacking()],
  ["main", "2", { type: "Defend", dice: 2 }, prompt("defend"), ATTACKED],
  ["other", "1", { type: "Defend", dice: 1 }, prompt("defend"), ATTACKED],
  ["main", "m", { type: "Occupy", armies: 7 }, prompt("occupy", { most: 7 }), { battle: {} }],
  [
    "main",
    "m",
    { type: "Fortify", source, target: "Chile", armies: 8 },
    fortifying(),
    {},
    [source, "Chile"],
  ],
]) {
  test(`${action.type} is on the ${slot} button and the key ${key}`, (t) => {
    const { state, actions } = tableAt(t, asked, changes, { hand: HAND });
    for (const name of picks) state.pick(name, false);
    const command = commands(state)[slot];
    assert.deepEqual([command.key, Boolean(command.disabled)], [key, false]);
    command.run();
    assert.deepEqual(actions(), [action]);
  });
}

test("an attack needs a target, and then shows its armies and odds", (t) => {
  const { state } = tableAt(t, attacking());
  assert.deepEqual(enabled(state), ["End attack"]);
  state.pick("Brazil", false);
  assert.deepEqual(enabled(state), ["Roll", "Blitz", "End attack"]);
  const { heading, aside, odds } = commands(state);
  assert.deepEqual([heading.join(""), aside.join("")], ["Peru 9 → Brazil 4", "86% to win"]);
  assert.deepEqual(odds, { chance: 0.86, attacker: 0, defender: 1 });
});

test("a forced trade offers nothing else, and only for a set", (t) => {
  const asked = reinforcing({ sets: SETS, must_trade: true });
  const { state } = tableAt(t, asked, { reserve: 3 }, { hand: HAND });
  assert.deepEqual(enabled(state), ["Trade set for 6 armies"]);
  assert.deepEqual(commands(state).inputs, ["bonus"]);
  state.choices.toggleCard(0);
  assert.deepEqual(enabled(state), []);
});

test("fortifying says what the move leaves, and can be cancelled", (t) => {
  const { state } = tableAt(t, fortifying());
  state.pick("Peru", false);
  state.pick("Chile", false);
  state.choices.amount = 5;
  assert.equal(commands(state).heading.join(""), "Leaves Peru 4, Chile 8");
  commands(state).other.run();
  assert.deepEqual(enabled(state), ["End turn"]);
});

test("in a club game the defender rolls the chosen dice with the cup, against the clock", (t) => {
  const club = { room: room({ starts_at: 0, seconds_to_defend: 20 }) };
  const { state, actions } = tableAt(t, prompt("defend", { chance: 0.3 }), ATTACKED, club);
  state.choices.defenseDice = 1;
  const { main, aside } = commands(state);
  assert.deepEqual([enabled(state), main.isCup], [["Roll (20 s)"], true]);
  assert.equal(aside.join(""), "70% to hold");
  main.run();
  assert.deepEqual(actions(), [{ type: "Defend", dice: 1 }]);
});

test("a bot's move is named, and can be skipped", (t) => {
  const { state, update } = tableAt(t, null);
  update({ frames: [frame(2, { move: move("place") })], prompt: attacking() });
  assert.equal(commands(state).heading.join(""), "Ann placed 2 armies in Peru");
  commands(state).other.run();
  assert.equal(state.asks, "attack");
});

test("a finished game offers a new one, or online a rematch to those who played", (t) => {
  const { state, update } = tableAt(t, null, { winner: 1 });
  assert.equal(commands(state).heading.join(""), "Ann won in round 3");
  assert.deepEqual(enabled(state), ["New game", "Review this game"]);
  update({ room: room() });
  assert.deepEqual(enabled(state), ["Rematch", "Review this game", "Download game"]);
  update({ room: room({ me: null }) });
  assert.deepEqual(enabled(state), ["Review this game", "Download game"]);
});

test("without a kernel there are no commands", (t) => {
  const { state, stop } = tableAt(t, attacking());
  stop();
  assert.deepEqual(commands(state), { heading: ["The game is paused"], inputs: [] });
});
