import assert from "node:assert/strict";
import { test } from "node:test";
import { stretches } from "../../risk_widget/js/campaign/arrows.js";
import { newsOf } from "../../risk_widget/js/campaign/news_of.js";
import { CampaignState } from "../../risk_widget/js/campaign/state.js";

const group = (unit, kind, ids, more = []) => ({
  unit,
  kind,
  ids,
  orders: ["Move", ...more],
  note: "",
});
const MOVING = {
  groups: {
    Karelia: [group("infantry", "troops", [1, 2], ["Ship"]), group("fighter", "plane", [3])],
    Russia: [group("artillery", "troops", [4], ["Fire"])],
  },
};

function tableAt(prompt, position = {}) {
  const sent = [];
  const shell = {
    ask: async (_, { action }) => Boolean(sent.push(action)),
    query: async (_, { pieces }) => ({ Ukraine: pieces.slice(0, 1) }),
  };
  const state = new CampaignState(shell, () => {});
  const whole = {
    round: 1,
    power: 0,
    phase: "combat_move",
    battles: [],
    purchases: {},
    ...position,
  };
  const update = { prompt, frames: [{ number: 7, position: whole, fight: null, reports: [] }] };
  state.receive(update);
  return { state, sent, update };
}

test("a click picks a place's troops, and the next sends those that can go", async () => {
  const { state, sent } = tableAt(MOVING);
  await state.click("Karelia");
  assert.deepEqual([...state.picked], [1, 2]);
  await state.click("Ukraine");
  assert.deepEqual(sent, [{ type: "Move", units: [1], source: null, target: "Ukraine" }]);
});

test("a click elsewhere picks there, or with Shift adds to what is picked", async () => {
  const { state } = tableAt(MOVING);
  await state.click("Karelia");
  await state.click("Russia");
  assert.deepEqual([[...state.picked], state.orders], [[4], ["Move", "Fire"]]);
  await state.click("Karelia", true);
  assert.deepEqual([[...state.picked], state.orders], [[4, 1, 2], ["Move"]]);
});

test("a second action is dropped while the first is on its way", async () => {
  const { state, sent } = tableAt(MOVING);
  await Promise.all([state.play("EndPhase"), state.play("EndPhase")]);
  assert.equal(sent.length, 1);
});

test("what is picked outlasts an update that offers the same", async () => {
  const { state, update } = tableAt(MOVING);
  await state.click("Karelia");
  state.receive(structuredClone(update));
  assert.equal(state.picked.size, 2);
  state.receive({ ...update, prompt: null });
  assert.equal(state.picked.size, 0);
});

test("a complex with a limit takes no more than its room", () => {
  const sites = { infantry: { India: 3, Russia: 3 }, armor: { India: 2, Russia: 2 } };
  const purchases = { infantry: 2, armor: 2 };
  const { state } = tableAt({ sites, room: { India: 3 } }, { phase: "placement", purchases });
  assert.deepEqual(state.placeable("India"), { infantry: 2, armor: 1 });
  assert.deepEqual(state.placeable("Russia"), purchases);
});

test("a battle's end stays on show, and then the next battle opens", () => {
  const { state, update } = tableAt({}, { phase: "combat" });
  const withFights = (fight, last) => ({
    ...update,
    frames: [{ ...update.frames[0], fight, last_fight: last }],
  });
  state.receive(withFights({ territory: "Egypt" }, null));
  state.receive(withFights({ territory: "Karelia" }, { territory: "Egypt", step: "over" }));
  assert.equal(state.fight.step, "over");
  state.watch(null);
  assert.equal(state.fight.territory, "Karelia");
});

test("the news at the start of a turn is of the turns since the player's last", () => {
  const seats = ["me", "bot", "me", "bot", "bot"].map((player) => ({ player }));
  const reports = [1, 2, 3, 4].map((seat) => ({ seat }));
  const position = { round: 2, power: 0, to_move: 0, phase: "research" };
  const { kind, reports: told } = newsOf({ position, reports }, seats, true);
  assert.deepEqual([kind, told], ["away", reports.slice(2)]);
  assert.equal(newsOf({ position, reports }, seats, false), null);
});

test("an arrow takes the short way, across the edge of the map", () => {
  assert.equal(stretches([100, 0], [400, 0], 1000).length, 1);
  const [leaving, arriving] = stretches([950, 0], [20, 5], 1000);
  assert.deepEqual(
    [leaving[1], arriving[0]],
    [
      [1020, 5],
      [-50, 0],
    ],
  );
});
