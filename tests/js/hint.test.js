import assert from "node:assert/strict";
import { test } from "node:test";
import { settled, tableAt } from "./kernel.js";
import { frame, move, position, reinforcing, room } from "./samples.js";

const ADVICE = { places: [["Peru", 3]], attacks: [["Peru", "Brazil"]], fortify: [], chances: [1] };

async function advised(t) {
  const table = tableAt(t, reinforcing(), { reserve: 3 });
  table.state.hint.ask();
  await table.answer({ result: ADVICE });
  function play(made, changes) {
    const now = position({ phase: "reinforce", ...changes });
    const next = frame(table.state.frame.number + 1, { move: made, position: now, by_human: true });
    table.update({ frames: [next], prompt: reinforcing() });
  }
  return { hint: table.state.hint, play };
}

test("a plan shrinks as it is followed, and grows again after an undo", async (t) => {
  const { hint, play } = await advised(t);
  assert.deepEqual(hint.chances, [1]);
  play(move("place", { target: "Peru", armies: 2 }), { reserve: 1 });
  assert.deepEqual([hint.plan.places, hint.chances], [[["Peru", 1]], undefined]);
  play(null, { reserve: 3 });
  assert.deepEqual(hint.plan.places, [["Peru", 3]]);
  play(move("attack", { target: "Brazil" }), { phase: "occupy", owner: { Brazil: 0 } });
  assert.deepEqual(hint.plan, { places: [], attacks: [], fortify: [] });
});

for (const [when, made, changes] of [
  ["armies go elsewhere", move("place", { target: "Chile" })],
  ["another territory is attacked", move("attack", { target: "Mexico" })],
  ["the turn is over", null, { turn: 1 }],
]) {
  test(`a hint goes when ${when}`, async (t) => {
    const { hint, play } = await advised(t);
    play(made, changes);
    assert.deepEqual([hint.advice, hint.plan], [null, undefined]);
  });
}

test("a hint for a position that has passed is dropped", async (t) => {
  const { state, update, answer } = tableAt(t, reinforcing());
  state.hint.ask();
  update({ frames: [frame(2)], prompt: reinforcing() });
  await answer({ result: ADVICE });
  assert.deepEqual([state.hint.advice, state.hint.isAsking], [null, false]);
});

test("while the search compiles, the hint is asked for again each second", async (t) => {
  const compiling = { what: "hints", share: 0.5 };
  const { state, answer, tick, requests } = tableAt(t, reinforcing(), {}, { compiling });
  state.hint.ask();
  state.hint.ask();
  await answer({ result: null });
  assert.match(state.feedback, /^Hints are 50% compiled/);
  tick(1000);
  await settled();
  await answer({ result: ADVICE });
  assert.deepEqual([requests.length, state.hint.advice, state.feedback], [2, ADVICE, ""]);
});

test("there are no hints online", (t) => {
  const { state, requests } = tableAt(t, reinforcing(), {}, { room: room() });
  state.hint.ask();
  assert.deepEqual(requests, []);
});
