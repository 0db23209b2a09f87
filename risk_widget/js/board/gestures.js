// The wheel, drags and pinches over a map. One finger is left to the browser, which scrolls the map
// and, past its edge, the page.

/** @import { Point } from "../types.js" */

const DRAG = 5; // pixels that a press may move and still be a click
const WHEEL_RATE = 0.01;
const MOST_WHEEL = 25; // a mouse's notch is many times a touchpad's step
const LINE = 16; // pixels, for a wheel that counts in lines

/**
 * @typedef {object} Gestures
 * @property {(by: Point) => void} pan
 * @property {(factor: number, at: Point) => void} zoom At a point of the window.
 * @property {(isHeld: boolean) => void} hold A button or a finger is down, or no longer.
 * @property {() => void} passWheel The wheel was left to the page.
 * @property {(event: PointerEvent) => boolean} canDrag
 */

/** Whether there is no page around the map for the wheel to scroll. @param {Element} frame */
function isAlone(frame) {
  const full = frame.closest(":fullscreen");
  const page = full ?? (frame.closest(".rw-guest") && document.documentElement);
  return page !== null && page.scrollHeight <= page.clientHeight;
}

/** @type {(frame: HTMLElement, on: Gestures) => void} */
function watchWheel(frame, on) {
  /** @param {WheelEvent} event */
  function onWheel(event) {
    const { deltaX, deltaY, deltaMode, ctrlKey, metaKey, shiftKey } = event;
    const isSideways = shiftKey || Math.abs(deltaX) > Math.abs(deltaY);
    // A pinch on a touchpad comes as a wheel with Ctrl.
    if (ctrlKey || metaKey || (!isSideways && isAlone(frame))) {
      event.preventDefault();
      const pixels = Math.min(Math.abs(deltaY) * (deltaMode ? LINE : 1), MOST_WHEEL);
      on.zoom(Math.exp(-Math.sign(deltaY) * pixels * WHEEL_RATE), [event.clientX, event.clientY]);
    } else if (!isSideways) on.passWheel();
  }
  frame.addEventListener("wheel", onWheel, { passive: false });
}

/** @type {(frame: HTMLElement, on: Gestures) => void} */
function watchDrags(frame, on) {
  /** @type {Point | null} */
  let last = null;
  let hasDragged = false;

  function release() {
    if (last) on.hold(false);
    last = null;
    frame.removeAttribute("data-dragging");
  }

  frame.addEventListener("pointerdown", (event) => {
    hasDragged = false;
    if (event.pointerType === "touch" || event.button > 1 || !on.canDrag(event)) return;
    last = [event.clientX, event.clientY];
    on.hold(true);
  });
  frame.addEventListener("pointermove", ({ clientX, clientY, pointerId, buttons }) => {
    if (!buttons) release();
    if (!last) return;
    const [dx, dy] = [clientX - last[0], clientY - last[1]];
    if (!hasDragged && Math.hypot(dx, dy) < DRAG) return;
    // Captured only now, or a plain click would go to the frame and not to what is under it.
    if (!hasDragged) frame.setPointerCapture(pointerId);
    frame.toggleAttribute("data-dragging", true);
    [last, hasDragged] = [[clientX, clientY], true];
    on.pan([dx, dy]);
  });
  for (const type of ["pointerup", "pointercancel", "pointerleave"])
    frame.addEventListener(type, release);
  const onClick = (/** @type {MouseEvent} */ event) => {
    if (hasDragged && event.detail) event.stopPropagation();
  };
  frame.addEventListener("click", onClick, { capture: true });
}

/** @type {(frame: HTMLElement, on: Gestures) => void} */
function watchPinches(frame, on) {
  /** @type {{middle: Point, span: number} | null} */
  let last = null;

  /** @param {TouchEvent} event */
  function onTouch(event) {
    const fingers = [...event.touches].filter(({ target }) =>
      frame.contains(/** @type {Node} */ (target)),
    );
    const [[a, b], before] = [fingers, last];
    if (event.type !== "touchmove") on.hold(fingers.length > 0);
    last = null;
    if (!b) return;
    if (event.cancelable) event.preventDefault();
    last = {
      middle: [(a.clientX + b.clientX) / 2, (a.clientY + b.clientY) / 2],
      span: Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) || 1,
    };
    if (!before || event.type !== "touchmove") return;
    on.zoom(last.span / before.span, before.middle);
    on.pan([last.middle[0] - before.middle[0], last.middle[1] - before.middle[1]]);
  }
  for (const type of /** @type {const} */ (["touchstart", "touchmove", "touchend", "touchcancel"]))
    frame.addEventListener(type, onTouch, { passive: false });
}

/** @type {(frame: HTMLElement, on: Gestures) => void} */
export function watchGestures(frame, on) {
  for (const watch of [watchWheel, watchDrags, watchPinches]) watch(frame, on);
}
