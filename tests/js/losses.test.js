import assert from "node:assert/strict";
import { test } from "node:test";
import { areAllowed, lossesWanted, withLoss } from "../../risk_widget/js/battle_board/losses.js";

const units = { infantry: {}, armor: {}, artillery: {}, fighter: { air: true } };
const stacks = [
  { unit: "infantry", number: 3, marked: 0 },
  { unit: "armor", number: 2, marked: 1 },
  { unit: "artillery", number: 2, marked: 0, post: "outside" },
  { unit: "fighter", number: 2, marked: 0 },
];
const [TWO_ON_LAND, ONE_OF_EACH] = [
  [2, 0],
  [1, 1],
];
const losing = (...allowed) => ({
  units,
  page: { side: "attacker", sides: { attacker: { stacks } }, to_lose: allowed },
});

test("a pick too many takes the place of the oldest that can give way", () => {
  const shown = losing(TWO_ON_LAND, ONE_OF_EACH);
  assert.deepEqual(withLoss(["infantry"], "armor", shown), ["infantry", "armor"]);
  assert.deepEqual(withLoss(["infantry", "armor"], "fighter", shown), ["armor", "fighter"]);
  assert.deepEqual(withLoss(["armor", "fighter"], "fighter", shown), ["armor", "fighter"]);
  const picks = withLoss(["fighter", "infantry"], "armor", losing(ONE_OF_EACH));
  assert.deepEqual(picks, ["fighter", "armor"]);
});

test("units that are already hit, or next door, cannot be picked", () => {
  assert.deepEqual(withLoss(["armor"], "armor", losing(TWO_ON_LAND)), ["armor"]);
  assert.deepEqual(withLoss([], "artillery", losing(TWO_ON_LAND)), []);
});

test("only a whole loss of the right kinds is allowed", () => {
  const picks = [["infantry"], ["infantry", "armor"], ["fighter", "armor"]];
  const verdicts = picks.map((each) => areAllowed(each, losing(ONE_OF_EACH)));
  assert.deepEqual(verdicts, [false, false, true]);
});

test("the instruction says how many, and how many on land", () => {
  assert.equal(lossesWanted(losing(TWO_ON_LAND).page), "Pick 2 units to lose.");
  assert.equal(
    lossesWanted(losing([3, 0], ONE_OF_EACH).page),
    "Pick 2 to 3 units to lose, at least 1 of them on land.",
  );
  assert.equal(lossesWanted({ to_lose: [[0, 1]], stage: "flak" }), "Pick 1 plane to lose.");
});
