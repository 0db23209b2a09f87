import assert from "node:assert/strict";
import { test } from "node:test";
import { Camera, between } from "../../risk_widget/js/board/camera.js";

const camera = new Camera([4000, 1000], [800, 500]);
const middle = { x: 2000, y: 500, scale: 1 };
const isInView = (view, point) =>
  camera.toPixels(view, point).every((pixel, axis) => pixel > 0 && pixel < camera.frame[axis]);

test("the whole drawing fits its frame, whatever its shape", () => {
  assert.deepEqual(camera.toPixels(camera.whole, [0, 0]), [0, 150]);
  const tall = new Camera([500, 2000], [800, 500]);
  assert.deepEqual(tall.toPixels(tall.whole, [500, 2000]), [462.5, 500]);
});

test("a zoom keeps the point under the pointer, also when it meets its limit", () => {
  for (const factor of [0.8, 2, 1000]) {
    const zoomed = camera.zoomed(middle, factor, [100, 200]);
    assert.deepEqual(camera.toUnits(zoomed, [100, 200]), camera.toUnits(middle, [100, 200]));
    assert.equal(zoomed.scale, Math.min(factor, camera.most));
  }
  assert.deepEqual(camera.zoomed(middle, 0.001, [0, 0]), camera.whole);
});

test("a pan follows the pointer, and stops at the drawing's edge", () => {
  assert.deepEqual(camera.panned({ ...middle, scale: 2 }, [100, -50]), {
    x: 1950,
    y: 525,
    scale: 2,
  });
  assert.deepEqual(camera.toPixels(camera.panned(middle, [1e6, 1e6]), [0, 0]), [0, 0]);
  assert.deepEqual(camera.panned(camera.whole, [50, 50]), camera.whole);
});

test("what is in view moves nothing, what is near moves it a little, and what is far is centered", () => {
  assert.deepEqual(camera.showing(middle, [[2200, 600]]), middle);
  assert.deepEqual(camera.showing(middle, [[2400, 500]]), { ...middle, x: 2070 });
  assert.deepEqual(camera.showing(middle, [[3000, 500]]), { ...middle, x: 3000 });
});

test("of points that do not all fit, the first is shown with those that do", () => {
  const points = [
    [300, 300],
    [3900, 300],
    [800, 600],
  ];
  const view = camera.showing(middle, points);
  assert.deepEqual(
    points.map((point) => isInView(view, point)),
    [true, false, true],
  );
  assert.equal(view.scale, 1);
});

test("framing shows every point, and does not blow up a single one", () => {
  const points = [
    [300, 100],
    [1900, 900],
  ];
  assert.ok(points.every((point) => isInView(camera.framing(points, 1), point)));
  assert.deepEqual(camera.framing([[2000, 500]], 1), middle);
});

test("the point that is zoomed on stays still all through the glide", () => {
  const goal = camera.zoomed(middle, 2, [100, 200]);
  const [x, y] = camera.toUnits(between(middle, goal, 0.3), [100, 200]);
  assert.ok(Math.hypot(x - 1700, y - 450) < 1e-9);
});
