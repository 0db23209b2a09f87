import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { arrowLines } from "../../risk_widget/js/board/arrow.js";
import { atlasOf, bordersInWords, matching, signed } from "../../risk_widget/js/board/atlas.js";
import { createFollower } from "../../risk_widget/js/board/follow.js";
import { READABLE, boostAt, crowdedOut, layOut } from "../../risk_widget/js/board/layout.js";
import { hasFreeCorner } from "../../risk_widget/js/board/legend.js";
import { NO_MARKS } from "../../risk_widget/js/board/marks.js";
import { boundsOf, mainlandOf } from "../../risk_widget/js/board/outline.js";

const file = new URL("../../risk_widget/drawing/world.json", import.meta.url);
const world = JSON.parse(readFileSync(file, "utf8"));
const atlas = atlasOf({ artwork: world, continents: world.continents });
const lands = Object.entries(world.territories);
const bounds = new Map(lands.map(([name, land]) => [name, boundsOf(land.outline)]));
const named = (layout) => Object.values(layout.territories).filter((land) => land.lines.length);
const markerOf = (name) => world.territories[name].marker;

test("a large map's markers are never smaller than can be read, and stop growing", () => {
  const sizes = [0.1, 0.6, 1, 2.5].map((scale) => scale * boostAt([3000, 2000], scale, 0.1));
  assert.deepEqual(
    sizes.map((size) => size.toFixed(2)),
    ["0.82", "0.82", "1.00", "1.20"],
  );
  assert.equal(boostAt(world.size, 0.7, 0.7), 1);
});

test("names give way when the land shrinks, and all come back", () => {
  const counts = [0.5, 1, 1.6, 3].map((boost) => named(layOut(world, boost, bounds)).length);
  assert.deepEqual(counts.slice(0, 2), [42, 42]);
  assert.ok(counts[2] < 42 && counts[3] < counts[2]);
});

test("of markers that would overlap, the more important one stays", () => {
  const layout = {
    territories: { a: { marker: [0, 0] }, b: { marker: [10, 0] }, c: { marker: [30, 0] } },
  };
  for (const [kept, dot] of ["ab", "ba"])
    assert.deepEqual([...crowdedOut(layout, (name) => Number(name === kept)).dots], [dot]);
});

test("the legend goes in the corner only if nothing is there", () => {
  assert.ok(hasFreeCorner(world, [...bounds.values()]));
  assert.ok(!hasFreeCorner(world, [boundsOf("M20 500l30 0 0 30z")]));
});

test("a card leaves out far islands", () => {
  const [main, near, far] = ["M0 0l40 0 0 40z", "M50 0l5 0 0 5z", "M900 0l5 0 0 5z"];
  assert.equal(mainlandOf(far + main + near), main + near);
  assert.equal(mainlandOf(""), "");
});

test("an arrow leaves the map only where a route does", () => {
  const layout = layOut(world, 1, bounds);
  const [leaving, arriving] = arrowLines(layout, "Kamchatka", "Alaska");
  assert.ok(leaving.at(-1)[0] > 990 && arriving[0][0] < 10);
  assert.equal(arrowLines({ ...layout, routes: [] }, "Kamchatka", "Alaska").length, 1);
});

test("borders are put in words with their direction, whatever the names", () => {
  const entry = atlasOf({
    artwork: {
      territories: { ["__proto__"]: {}, 12: {}, constructor: {} },
      land_borders: [["__proto__", "12"]],
      routes: [{ ends: ["12", "constructor"], one_way: true }],
    },
    continents: { North: { territories: ["__proto__", "12", "constructor"] } },
  });
  assert.equal(bordersInWords(entry("12")), "In North. Borders __proto__. One way to constructor.");
  assert.equal(bordersInWords(entry("constructor")), "In North. One way from 12.");
  assert.deepEqual([3, 0, -2].map(signed), ["+3", "0", "−2"]);
});

test("names are found in any case and without accents, the best first", () => {
  const names = [
    "Île-de-France",
    "Chile",
    "Łódź",
    "Gießen",
    "St. John's",
    "東京",
    "12",
    "112",
    "?",
  ];
  const found = (typed) =>
    matching(
      names.map((name) => ({ name })),
      typed,
    ).map(({ name }) => name);
  assert.deepEqual(found("ILE"), ["Île-de-France", "Chile"]);
  assert.deepEqual(found("12"), ["12", "112"]);
  assert.deepEqual(["lodz", "giessen", "st johns", "東", "france ile", "?", "xyz"].map(found), [
    ["Łódź"],
    ["Gießen"],
    ["St. John's"],
    ["東京"],
    ["Île-de-France"],
    ["?"],
    [],
  ]);
});

function follower(state) {
  const calls = [];
  const zoom = {
    scale: 1,
    shows: () => false,
    reveal: (points, least) => points.length && calls.push([points, least]),
    ...state,
  };
  return { calls, follow: createFollower(world, atlas, zoom) };
}

test("a bot's move is followed, but not just after the player has moved the map", () => {
  for (const isSteered of [false, true]) {
    const { calls, follow } = follower({ isSteered });
    follow.move({ source: "Peru", target: "Brazil" });
    assert.deepEqual(
      calls.map(([points]) => points),
      isSteered ? [] : [["Brazil", "Peru"].map(markerOf)],
    );
  }
});

test("a chosen source's targets are shown once, and closer if they are crowded", () => {
  const marks = { ...NO_MARKS, from: "Peru", targets: { Brazil: 0.5 } };
  for (const [scale, least] of [
    [1, 0],
    [0.2, READABLE],
  ]) {
    const { calls, follow } = follower({ scale, isSteered: true });
    follow.marks(marks);
    follow.marks({ ...marks });
    assert.deepEqual(calls, [[["Peru", "Brazil"].map(markerOf), least]]);
  }
});
