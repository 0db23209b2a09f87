import assert from "node:assert/strict";
import { test } from "node:test";
import * as selectors from "../../risk_widget/js/state/selectors.js";
import { connect, tableAt } from "./kernel.js";
import * as samples from "./samples.js";

const { cardsOf, headerOf, headerWhileOpening, marksOf } = selectors;
const { attacking, card, fortifying, frame, move, prompt, reinforcing } = samples;
const BATTLE = { source: "Brazil", target: "Peru", dice: 3 };
const header = (state) => headerOf(state, state.frame.position);

for (const [title, instruction, asked, changes, more] of [
  ["Your turn", "Pick your territories to place 1 army.", reinforcing(), { reserve: 1 }],
  ["Your turn", "Place 1 neutral army on a gray territory.", prompt("setup")],
  ["Your turn", "Pick a territory to move armies from, or end your turn.", fortifying()],
  [
    "Your defense",
    "Ann attacks Peru. Choose your dice.",
    prompt("defend"),
    { turn: 1, battle: BATTLE },
  ],
  ["Your turn", "Ann is choosing dice…", null, { phase: "defend", to_move: 1 }],
  ["Ann's turn", "Ann is thinking…", null, { turn: 1, to_move: 1 }],
  [
    "Ann's turn",
    "The bots are 40% compiled. This is needed only once.",
    null,
    { turn: 1, to_move: 1 },
    { compiling: { what: "bots", share: 0.4 } },
  ],
  ["You won", "Start a new game from the menu.", null, { winner: 0 }],
  ["Stalemate", "Start a new game from the menu.", null, { stalemate: true }],
  ["Your turn", "This game is closed.", attacking(), {}, { is_final: true }],
]) {
  test(`${title}: ${instruction}`, (t) => {
    const shown = header(tableAt(t, asked, changes, more).state);
    assert.deepEqual([shown.title, shown.instruction], [title, instruction]);
  });
}

test("the instruction and the rings follow an attack as it is chosen", (t) => {
  const { state } = tableAt(t, attacking());
  assert.deepEqual(marksOf(state).sources, ["Chile", "Peru"]);
  state.pick("Peru", false);
  assert.equal(header(state).instruction, "Pick a target for Peru.");
  assert.deepEqual({ ...marksOf(state).targets }, { Brazil: 0.86, Mexico: 0.98 });
  state.pick("Mexico", false);
  assert.equal(header(state).instruction, "Roll, blitz, or pick another target.");
  assert.equal(marksOf(state).to, "Mexico");
});

test("once a source is chosen for fortifying, only its destinations are ringed", (t) => {
  const { state } = tableAt(t, fortifying());
  state.pick("Peru", false);
  const { sources, targets } = marksOf(state);
  assert.deepEqual([sources, Object.keys(targets)], [[], ["Chile"]]);
});

test("the header and the map show the move on show, though the turn has passed on", (t) => {
  const { state, update } = tableAt(t, null);
  const last = move("fortify", { phase: "fortify" });
  update({ frames: [frame(2, { move: last })], prompt: reinforcing() });
  const [{ title, tone, phase }, { from, to, sources }] = [header(state), marksOf(state)];
  assert.deepEqual([title, tone, phase], ["Ann's turn", "theirs", "fortify"]);
  assert.deepEqual([from, to, sources], ["Brazil", "Peru", []]);
});

test("a battle that waits for somebody else is marked", (t) => {
  const { from, to } = marksOf(tableAt(t, null, { battle: BATTLE }).state);
  assert.deepEqual([from, to], ["Brazil", "Peru"]);
});

test("cards can be picked only while reinforcing", (t) => {
  const hand = ["Peru", "Japan", null].map(card);
  const sets = [{ cards: hand, armies: 6, bonuses: [] }];
  const { state, update } = tableAt(t, reinforcing({ sets }), {}, { hand });
  const shown = () => {
    const { picked, note } = cardsOf(state, state.frame.position);
    return [picked, note.join("")];
  };
  assert.deepEqual(shown(), [[0, 1, 2], "This set is worth 6 armies"]);
  update({ frames: [frame(2, { hand })], prompt: attacking({ sets }) });
  assert.deepEqual(shown(), [null, "You hold a set, now worth 6"]);
  update({ frames: [frame(3)], prompt: attacking() });
  assert.deepEqual(shown(), [null, "Next set: 4 armies"]);
});

test("a table says that it is connecting only until the kernel answers", (t) => {
  const { state, update } = connect(t);
  assert.equal(headerWhileOpening(state).instruction, "Connecting to the kernel…");
  update({});
  assert.equal(headerWhileOpening(state).instruction, "");
});
