import assert from "node:assert/strict";
import { test } from "node:test";
import { connect, settled, tableAt } from "./kernel.js";
import { attacking, frame, move, position, prompt, reinforcing, roll, room } from "./samples.js";

const own = (number, changes) => frame(number, { by_human: true, ...changes });
const shownBy = (page) => page.onFrame.mock.calls.map((call) => call.arguments[0].number);

test("frames that come before the first whole picture are dropped", (t) => {
  const { state, update } = connect(t);
  update({ frames: [frame(7)], prompt: attacking() });
  assert.equal(state.frame, null);
  update({ board: {}, frames: [frame(8)], prompt: attacking() });
  assert.deepEqual([state.frame.number, state.asks], [8, "attack"]);
});

test("a frame that is sent again is shown once", (t) => {
  const { page, update } = tableAt(t, attacking());
  update({ frames: [frame(1), frame(2)] });
  update({ frames: [frame(2), frame(3)] });
  assert.deepEqual(shownBy(page), [1, 2, 3]);
});

test("nothing is asked or sent until the bots' moves have been shown", (t) => {
  const { state, update, tick, requests } = tableAt(t, null);
  update({ frames: [frame(2, { move: move("fortify") })], prompt: reinforcing() });
  state.play("EndPhase");
  assert.deepEqual([state.asks, state.move.kind, requests], [null, "fortify", []]);
  tick(750);
  assert.deepEqual([state.asks, state.move], ["reinforce", null]);
});

test("one move is sent for a position, with that position's number", (t) => {
  const { state, update, requests } = tableAt(t, attacking());
  state.play("EndPhase");
  state.play("EndPhase");
  update({ frames: [own(2)], prompt: attacking() });
  state.play("EndPhase");
  assert.deepEqual(requests, [
    { type: "Play", at: 1, action: { type: "EndPhase" } },
    { type: "Play", at: 2, action: { type: "EndPhase" } },
  ]);
});

test("a refusal is shown for five seconds, and the player may try again", async (t) => {
  const { state, answer, tick, actions } = tableAt(t, attacking());
  state.play("EndPhase");
  await answer({ error: "Not now." });
  tick(4999);
  assert.equal(state.feedback, "Not now.");
  tick(1);
  assert.equal(state.feedback, "");
  state.play("EndPhase");
  assert.equal(actions().length, 2);
});

test("quick clicks wait their turn, and place no more than is left", (t) => {
  const { state, update, actions } = tableAt(t, reinforcing());
  state.pick("Peru", false);
  state.pick("Chile", true);
  state.pick("Peru", false);
  assert.equal(actions().length, 1);
  update({ frames: [own(2)], prompt: reinforcing({ place: { Peru: 4, Chile: 4 } }) });
  update({ frames: [own(3)], prompt: attacking() });
  update({ frames: [own(4)], prompt: reinforcing() });
  assert.deepEqual(actions(), [
    { type: "Place", territory: "Peru", armies: 1 },
    { type: "Place", territory: "Chile", armies: 4 },
  ]);
});

test("a refusal drops the clicks that were waiting", async (t) => {
  const { state, answer, update, actions } = tableAt(t, reinforcing());
  state.pick("Peru", false);
  state.pick("Chile", false);
  await answer({ error: "No." });
  update({ frames: [own(2)], prompt: reinforcing() });
  assert.equal(actions().length, 1);
});

for (const [asked, name, reason] of [
  [reinforcing(), "Brazil", "Brazil belongs to Ann. Pick a ringed territory."],
  [reinforcing(), "constructor", "constructor belongs to Ann."],
  [reinforcing({ place: {}, must_trade: true }), "Peru", "Trade a set first."],
  [attacking(), "Japan", "None of your armies can attack Japan."],
  [attacking({ sources: {} }), "Peru", "You cannot attack from Peru."],
]) {
  test(`a useless click on ${name} is explained: ${reason}`, (t) => {
    const owner = { ...position().owner, constructor: 1 };
    const { state, requests } = tableAt(t, asked, { owner });
    state.pick(name, false);
    assert.equal(state.feedback.slice(0, reason.length), reason);
    assert.deepEqual(requests, []);
  });
}

test("undo is sent only when the kernel offers it", (t) => {
  const { state, update, requests } = tableAt(t, reinforcing());
  state.undo();
  assert.deepEqual(requests, []);
  update({ frames: [own(2)], prompt: reinforcing({ can_undo: true }) });
  state.undo();
  assert.deepEqual(requests, [{ type: "Undo", at: 2 }]);
});

test("choices outlast a reconnection, but not the game", (t) => {
  const { state, page, update } = tableAt(t, attacking());
  state.pick("Mexico", false);
  update({ board: {}, frames: [frame(1)], prompt: attacking() });
  assert.deepEqual([state.choices.to, page.onNewGame.mock.callCount()], ["Mexico", 1]);
  update({ board: {}, game: 2, frames: [frame(0)], prompt: attacking() });
  assert.deepEqual([state.choices.to, page.onNewGame.mock.callCount()], [null, 2]);
  assert.equal(state.frame.number, 0);
});

test("the dice stay on the table while armies move in, and no longer", (t) => {
  const { state, update } = tableAt(t, attacking());
  update({ frames: [own(2, { move: move("attack", { roll: roll() }) })] });
  update({ frames: [own(3, { move: move("occupy") })] });
  assert.deepEqual(state.lastRoll, { roll: roll(), target: "Peru", number: 2 });
  update({ frames: [own(4, { move: move("fortify") })] });
  assert.equal(state.lastRoll, null);
});

test("odds are asked for when armies are kept, and a late answer is ignored", async (t) => {
  const { state, requests, answer } = tableAt(t, attacking());
  state.pick("Brazil", false);
  assert.deepEqual([state.choices.chance, requests], [0.86, []]);
  state.choose((choices) => (choices.keep = 3));
  assert.deepEqual(requests, [{ type: "Odds", source: "Peru", target: "Brazil", keep: 3 }]);
  state.choices.keep = 4;
  await answer({ result: { targets: { Brazil: 0.7 } } });
  assert.equal(state.choices.chance, null);
  state.choose(() => {});
  await answer({ result: { targets: { Brazil: 0.6 } } });
  assert.equal(state.choices.chance, 0.6);
});

test("after a defeat the game waits until the player watches on", (t) => {
  const { state, update } = tableAt(t, null);
  const beaten = position({ seats: [{ territories: 0 }, { territories: 5 }] });
  update({ frames: [2, 3].map((number) => frame(number, { position: beaten })) });
  assert.deepEqual([state.isOut, state.isPlaying, state.frame.number], [true, false, 2]);
  state.watchOn();
  assert.equal(state.frame.number, 3);
});

test("online, a call to defend skips the animation, and its time counts down", (t) => {
  const { state, update, tick } = tableAt(t, null, {}, { room: room() });
  const frames = [frame(2, { move: move("trade") }), frame(3, { move: move("place") })];
  update({ frames, prompt: prompt("defend"), room: room({ seconds_to_defend: 20 }) });
  assert.equal(state.asks, "defend");
  tick(4500);
  assert.equal(state.secondsToDefend, 16);
  tick(60_000);
  assert.equal(state.secondsToDefend, 0);
});

test("a silent kernel is called slow until it answers", async (t) => {
  const { state, tick, answer } = tableAt(t, attacking());
  state.play("EndPhase");
  tick(2500);
  assert.equal(state.health, "live");
  tick(500);
  assert.equal(state.health, "slow");
  await answer({});
  assert.equal(state.health, "live");
});

test("a kernel that has stopped is asked nothing more", async (t) => {
  const { state, stop, requests } = tableAt(t, attacking());
  stop();
  state.play("EndPhase");
  state.setOption("speed", "fast");
  await settled();
  assert.deepEqual([state.isCutOff, state.prompt, requests], [true, null, []]);
  assert.equal(state.model.save_changes.mock.callCount(), 0);
});
