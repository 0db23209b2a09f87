import assert from "node:assert/strict";
import { test } from "node:test";
import { drawOnceAFrame } from "../../risk_widget/js/lib/drawing.js";

function start(t, onDraw = () => {}) {
  const [waiting, closing, draw] = [new Map(), new AbortController(), t.mock.fn(onDraw)];
  let id = 0;
  globalThis.requestAnimationFrame = (callback) => waiting.set(++id, callback) && id;
  globalThis.cancelAnimationFrame = (request) => waiting.delete(request);
  const root = Object.assign(new EventTarget(), { matches: () => false });
  return {
    ...drawOnceAFrame(root, closing.signal, draw),
    root,
    close: () => closing.abort(),
    draws: () => draw.mock.callCount(),
    nextFrame() {
      const due = [...waiting.values()];
      waiting.clear();
      due.forEach((callback) => callback());
    },
  };
}

test("many requests make one draw, in the next frame", (t) => {
  const { request, draws, nextFrame } = start(t);
  for (let n = 0; n < 100; n++) request();
  assert.equal(draws(), 0);
  nextFrame();
  nextFrame();
  assert.equal(draws(), 1);
});

test("a request made while drawing is kept for the next frame", (t) => {
  const { request, draws, nextFrame } = start(t, () => request());
  request();
  nextFrame();
  assert.equal(draws(), 1);
  nextFrame();
  assert.equal(draws(), 2);
});

for (const type of ["keydown", "keyup", "pointerdown", "click"]) {
  test(`a ${type} brings a waiting draw forward, and causes none of its own`, (t) => {
    const { request, root, draws, nextFrame } = start(t);
    root.dispatchEvent(new Event(type));
    assert.equal(draws(), 0);
    request();
    root.dispatchEvent(new Event(type));
    assert.equal(draws(), 1);
    nextFrame();
    assert.equal(draws(), 1);
  });
}

test("a click on a checkbox is not drawn over before its change is heard", (t) => {
  const { request, root, draws } = start(t);
  root.matches = (selector) => selector === "input";
  request();
  root.dispatchEvent(new CustomEvent("click", { detail: 1 }));
  assert.equal(draws(), 0);
});

test("a view that has closed is not drawn", (t) => {
  const { request, close, draws, nextFrame } = start(t);
  request();
  close();
  request();
  nextFrame();
  assert.equal(draws(), 0);
});
