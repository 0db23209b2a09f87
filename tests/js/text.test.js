import assert from "node:assert/strict";
import { test } from "node:test";
import { moveHeading } from "../../risk_widget/js/text/headings.js";
import { NEUTRAL, nameOf, possessive } from "../../risk_widget/js/text/seats.js";
import * as words from "../../risk_widget/js/text/words.js";
import { move, position, roll } from "./samples.js";

for (const [name, cases] of Object.entries({
  count: { 0: "0 armies", 1: "1 army", 1234: "1,234 armies" },
  percent: { 0: "<1%", 0.004: "<1%", 0.005: "1%", 0.994: "99%", 0.996: ">99%", 1: ">99%" },
  finePercent: { 0: "0.0%", 0.0004: "<0.1%", 0.3717: "37.2%", 0.9996: ">99.9%", 1: "100.0%" },
  compiled: { 0: "0% compiled", 1: "99% compiled" },
  clockTime: { 0: "0:00", 59.9: "0:59", 61: "1:01", 3600: "1:00:00", 3725: "1:02:05" },
  shortNumber: { 9999: "9999", 10000: "10k", 999999: "999k", 1000000: "1M" },
})) {
  test(`${name} at its edges`, () => {
    for (const [number, text] of Object.entries(cases))
      assert.equal(words[name](Number(number)), text);
  });
}

test("seats are named, and so is the neutral army", () => {
  const names = [0, 1, NEUTRAL].map((seat) => possessive(nameOf(position(), seat)));
  assert.deepEqual(names, ["Your", "Ann's", "Neutral's"]);
});

test("a move's heading has its places and numbers in bold", () => {
  const heading = (...made) => moveHeading(move(...made), position()).join("*");
  assert.equal(heading("attack", { roll: roll() }), "*Brazil* attacked *Peru");
  assert.equal(heading("attack", { roll: roll({ conquered: true }) }), "*Brazil* took *Peru");
  assert.equal(heading("trade"), "Ann traded a set for *2 armies");
  assert.equal(heading("occupy", { armies: 1 }), "Ann moved *1 army* to *Peru");
});
