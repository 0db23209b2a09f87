// A frame in which a drawing zooms and pans. It sets the size of the drawing's stage and scrolls
// to it, so the browser's own scrolling, by a finger or to the focus, works too.

/** @import { Point } from "../types.js" */
/** @import { View } from "./camera.js" */
import { button, div, html, icon, set } from "../lib/dom.js";
import { Camera, between } from "./camera.js";
import { watchGestures } from "./gestures.js";

const STEP = 1.5;
const KEY_PAN = 120; // pixels
const [GLIDE_TIME, NOTE_TIME, PATIENCE] = [280, 1400, 4000]; // milliseconds
/** @type {Record<string, Point>} */
export const DIRECTIONS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/**
 * The caller gives `el` a height, puts `buttons` somewhere, and passes keys to `onKey`.
 * @param {HTMLElement} stage Holds the drawing, which must stretch with it.
 * @param {Point} size Of the drawing, in its units.
 * @param {object} [options]
 * @param {(view: View, camera: Camera) => void} [options.onChange]
 * @param {(camera: Camera) => View} [options.home] The view until it is moved. The whole drawing by default.
 * @param {(event: PointerEvent) => boolean} [options.canDrag] Whether this press may start a pan.
 */
export function createZoom(stage, size, options = {}) {
  const { onChange, home = (camera) => camera.whole, canDrag = () => true } = options;
  const frame = html("div", { class: "rw-frame", tabindex: -1 }, stage);
  const modifier = /Mac|iP/.test(navigator.platform) ? "⌘" : "Ctrl";
  const note = html("div", { class: "rw-zoom-note", hidden: true }, `${modifier} + scroll to zoom`);
  const el = div("rw-zoom", frame, note);
  let camera = new Camera(size, size);
  let view = camera.whole;
  /** Where a glide will end. */
  let goal = view;
  /** What a new frame or size keeps. @type {"home" | "whole" | "scale"} */
  let keeps = "home";
  let [glide, noteTimer, movedAt, isHeld, isOnPage] = [0, 0, -Infinity, false, false];
  /** As we left it, to tell the user's scrolling from ours. */
  let scrolled = [0, 0];

  /** @param {View} next */
  function draw(next) {
    view = next;
    const [left, top] = camera.toPixels(view, [0, 0]);
    stage.style.width = `${size[0] * view.scale}px`;
    stage.style.height = `${size[1] * view.scale}px`;
    const isWhole = view.scale <= 1.001 * camera.least;
    set(el, { "data-zoomed": !isWhole });
    // Not `disabled`, which would drop the focus.
    for (const node of [out, whole]) set(node, { "aria-disabled": isWhole && "true" });
    set(closer, { "aria-disabled": view.scale >= camera.most && "true" });
    onChange?.(view, camera);
    frame.scrollTo(-left, -top);
    scrolled = [frame.scrollLeft, frame.scrollTop];
  }

  function stop() {
    cancelAnimationFrame(glide);
    [glide, goal] = [0, view];
  }

  /** @type {(next: View, glides?: boolean) => void} */
  function go(next, glides = true) {
    stop();
    if (next.scale !== view.scale) keeps = next.scale > camera.least ? "scale" : "whole";
    const [from, began] = [view, performance.now()];
    goal = next;
    if (!glides || matchMedia("(prefers-reduced-motion: reduce)").matches) return draw(next);
    glide = requestAnimationFrame(function step() {
      const share = (performance.now() - began) / GLIDE_TIME;
      glide = share < 1 ? requestAnimationFrame(step) : 0;
      draw(share < 1 ? between(from, next, 1 - (1 - share) ** 3) : next);
    });
  }

  /** A move of the user's own. @type {(next: View, glides?: boolean) => void} */
  function steer(next, glides) {
    movedAt = performance.now();
    go(next, glides);
  }

  function refit() {
    // Not clientWidth, which is rounded, and would leave a whole map a pixel to scroll.
    const { width, height } = getComputedStyle(frame);
    if (!frame.clientWidth || !frame.clientHeight) return;
    const [isFirst, before] = [!isOnPage, goal];
    [camera, isOnPage] = [new Camera(size, [parseFloat(width), parseFloat(height)]), true];
    const start = home(camera);
    const scale = { home: start.scale, whole: 0, scale: before.scale }[keeps];
    const next = camera.bounded({ ...(isFirst ? start : before), scale });
    if (glide) go(next);
    else draw((goal = next));
  }

  /** @type {(at: Point) => Point} */
  function inFrame([x, y]) {
    const { left, top } = frame.getBoundingClientRect();
    return [x - left, y - top];
  }

  /** About the focused thing if it is in view, or else the middle. @param {number} factor */
  function zoomBy(factor) {
    const box = stage.querySelector(":focus")?.getBoundingClientRect();
    const at = box && inFrame([box.x + box.width / 2, box.y + box.height / 2]);
    const isInView = at?.every((pixel, axis) => pixel > 0 && pixel < camera.frame[axis]);
    const [width, height] = camera.frame;
    steer(camera.zoomed(goal, factor, at && isInView ? at : [width / 2, height / 2]));
  }

  const showWhole = () => steer(camera.whole);
  /** @type {(label: string, key: string, path: string, act: () => void) => HTMLElement} */
  const tool = (label, key, path, act) =>
    button(icon(path), act, {
      class: "rw-map-tool",
      "aria-label": label,
      title: `${label} (${key})`,
      "data-repeats": true,
    });
  const out = tool("Zoom out", "−", "M3.5 8h9", () => zoomBy(1 / STEP));
  const closer = tool("Zoom in", "+", "M3.5 8h9M8 3.5v9", () => zoomBy(STEP));
  const whole = tool(
    "Whole map",
    "0",
    "M2 4l4-1.5L10 4l4-1.5V12l-4 1.5L6 12l-4 1.5zM6 2.5V12m4-8v9.5",
    showWhole,
  );

  watchGestures(frame, {
    canDrag,
    pan: (by) => steer(camera.panned(view, by), false),
    zoom: (factor, at) => steer(camera.zoomed(view, factor, inFrame(at)), false),
    hold(now) {
      isHeld = now;
      if (now) stop();
    },
    passWheel() {
      if (view.scale > 0.6 && !el.hasAttribute("data-zoomed")) return; // it needs no zoom
      note.hidden = false;
      clearTimeout(noteTimer);
      noteTimer = setTimeout(() => (note.hidden = true), NOTE_TIME);
    },
  });
  frame.addEventListener("scroll", () => {
    const [dx, dy] = [scrolled[0] - frame.scrollLeft, scrolled[1] - frame.scrollTop];
    if (glide || !frame.clientWidth || (!dx && !dy)) return;
    [scrolled, movedAt] = [[frame.scrollLeft, frame.scrollTop], performance.now()];
    view = goal = camera.panned(view, [dx, dy]);
    onChange?.(view, camera);
  });
  new ResizeObserver(refit).observe(frame);

  return {
    el,
    buttons: [out, closer, whole],
    showWhole,
    /** Pixels to a unit of the drawing. */
    get scale() {
      return view.scale;
    },
    /** The point of the drawing in the middle of the frame. @returns {Point} */
    get middle() {
      return [goal.x, goal.y];
    },
    /** Whether the user is moving the map or has just done so, and should be left in peace. */
    get isSteered() {
      return isHeld || performance.now() - movedAt < PATIENCE;
    },
    /** The point of the drawing under a pointer. @param {MouseEvent} event */
    pointAt: (event) => camera.toUnits(view, inFrame([event.clientX, event.clientY])),
    /** @param {Point} point */
    shows: (point) =>
      camera.toPixels(goal, point).every((pixel, axis) => pixel > 0 && pixel < camera.frame[axis]),
    /**
     * Pans to the first point, and to as many of the others as fit with it.
     * @param {Point[]} points
     * @param {number} [least] The scale to zoom in to, if the view is further out.
     */
    reveal(points, least = 0) {
      if (!isOnPage || !points.length) return;
      const near = camera.zoomed(
        goal,
        Math.max(1, least / goal.scale),
        camera.toPixels(goal, points[0]),
      );
      const next = camera.showing(near, points);
      const distance = Math.hypot(next.x - goal.x, next.y - goal.y) * next.scale;
      if (distance > 1 || next.scale !== goal.scale) go(next);
    },
    /** Centers the points, as large as fits up to `most`. @type {(points: Point[], most: number) => void} */
    frame: (points, most) => steer(camera.framing(points, most)),
    /** For a drawing of another size. @param {Point} next */
    resize(next) {
      if (next.join() === size.join()) return;
      size = next;
      refit();
    },
    /**
     * +, − and 0 zoom, and Shift with an arrow pans. Returns whether the key was one of these.
     * @param {KeyboardEvent} event
     */
    onKey({ key, shiftKey, ctrlKey, metaKey, altKey, target }) {
      const isTyping = /** @type {Element} */ (target).matches(
        "textarea, select, input:not([type=radio], [type=checkbox], [type=range])",
      );
      if (ctrlKey || metaKey || altKey || isTyping) return false;
      if (key === "+" || key === "=") zoomBy(STEP);
      else if (key === "-" || key === "_") zoomBy(1 / STEP);
      else if (key === "0") showWhole();
      else if (shiftKey && key in DIRECTIONS) {
        const [dx, dy] = DIRECTIONS[key];
        steer(camera.panned(goal, [-KEY_PAN * dx, -KEY_PAN * dy]));
      } else return false;
      return true;
    },
  };
}

/** @typedef {ReturnType<typeof createZoom>} Zoom */
