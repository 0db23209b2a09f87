import assert from "node:assert/strict";
import { test } from "node:test";
import { createPlayback } from "../../risk_widget/js/state/playback.js";
import { frame, move } from "./samples.js";

const attack = (number, changes) => frame(number, { move: move("attack"), ...changes });

function start(t, speed = "normal", isHeld = () => false) {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const [shown, animated] = [[], []];
  function show({ number }, isAnimated) {
    shown.push(number);
    if (isAnimated) animated.push(number);
  }
  const playback = createPlayback({ show, onPause() {}, speed: () => speed, isHeld });
  return { playback, shown, animated, tick: (time) => t.mock.timers.tick(time) };
}

for (const [speed, time] of Object.entries({ slow: 2000, normal: 1000, fast: 350 })) {
  test(`at ${speed} speed a trade stays for ${time} ms`, (t) => {
    const { playback, shown, tick } = start(t, speed);
    playback.add([frame(1, { move: move("trade") }), frame(2)]);
    tick(time - 1);
    assert.deepEqual([shown, playback.isIdle, playback.isShowingMove], [[1], false, true]);
    tick(1);
    assert.deepEqual([shown, playback.isIdle, playback.isShowingMove], [[1, 2], true, false]);
  });
}

test("at instant speed every frame is passed on, and none is animated", (t) => {
  const { playback, shown, animated } = start(t, "instant");
  playback.add([attack(1), attack(2)]);
  assert.deepEqual([shown, animated, playback.isIdle], [[1, 2], [], true]);
});

test("a new frame does not cut short the move on show", (t) => {
  const { playback, shown } = start(t);
  playback.add([attack(1)]);
  playback.add([attack(2)]);
  assert.deepEqual(shown, [1]);
});

test("the player's own move overtakes the queue, and is not waited for", (t) => {
  const { playback, shown, animated } = start(t);
  playback.add([attack(1), attack(2)]);
  playback.add([attack(3, { by_human: true })]);
  assert.deepEqual(shown, [1, 2, 3]);
  assert.deepEqual([animated, playback.isIdle], [[1, 3], true]);
});

test("skipping lasts until the player's next move", (t) => {
  const { playback, shown, animated } = start(t);
  playback.add([attack(1), attack(2)]);
  playback.skip();
  playback.add([attack(3)]);
  playback.add([attack(4, { by_human: true }), attack(5), attack(6)]);
  assert.deepEqual(shown, [1, 2, 3, 4, 5]);
  assert.deepEqual(animated, [1, 4, 5]);
});

test("the page keeps up with another person's clicks", (t) => {
  const { playback, shown, animated } = start(t);
  playback.add([attack(1, { is_live: true })]);
  playback.add([attack(2, { is_live: true }), attack(3, { is_live: true })]);
  assert.deepEqual(shown, [1, 2, 3]);
  assert.deepEqual(animated, [1, 3]);
});

test("a held page keeps only the latest 5,000 frames", (t) => {
  let isHeld = true;
  const { playback, shown } = start(t, "instant", () => isHeld);
  playback.add(Array.from({ length: 5003 }, (_, number) => attack(number)));
  assert.deepEqual(shown, []);
  isHeld = false;
  playback.resume();
  assert.deepEqual([shown[0], shown.at(-1)], [3, 5002]);
});

test("clearing drops the queue and the timer", (t) => {
  const { playback, shown, tick } = start(t);
  playback.add([attack(1), attack(2)]);
  playback.clear();
  tick(10_000);
  assert.deepEqual([shown, playback.isIdle], [[1], true]);
});
