// A button for each territory, and the crosshair with which the keyboard picks a place.

/** @import { Point } from "../types.js" */
/** @import { Tools } from "./tools.js" */
import { bordersInWords } from "../board/atlas.js";
import { clamp } from "../board/camera.js";
import { nearestToward, placeAt } from "../board/markers.js";
import { DIRECTIONS } from "../board/zoom.js";
import { html, icon, set } from "../lib/dom.js";

const STEP = 12; // of the crosshair, in the drawing's units

/** They stay through every edit, so that the focus does. @param {Tools} tools */
export function createPins(tools) {
  const el = html("div");
  /** @type {Map<string, HTMLButtonElement>} */
  const pins = new Map();
  /** Tab stops at only this one. @type {string | null} */
  let stop = null;

  /** @param {string} name */
  function createPin(name) {
    const pin = html("button", { type: "button", class: "rw-pin", "data-territory": name });
    pin.addEventListener("focus", () => stopAt(name));
    pin.addEventListener("keydown", (event) => {
      const next = nearestToward(tools.shown.artwork.territories, name, event);
      if (next !== null) pins.get(next)?.focus();
    });
    pins.set(name, el.appendChild(pin));
    return pin;
  }

  /** @param {string | null} name */
  function stopAt(name) {
    stop = name !== null && pins.has(name) ? name : ([...pins.keys()][0] ?? null);
    for (const [each, pin] of pins) set(pin, { tabindex: each !== stop && -1 });
  }

  return {
    el,
    /** @param {string | null} [name] By default, where the focus last was. */
    focus: (name = stop) => pins.get(name ?? "")?.focus({ preventScroll: true }),
    /** While it is dragged. @type {(name: string, at: Point) => void} */
    carry: (name, at) => placeAt(pins.get(name) ?? el, at, tools.shown.artwork.size),
    show() {
      const { shown, selected, isHeld, flagged, atlas } = tools;
      const { territories, size } = shown.artwork;
      const troubled = new Set(shown.problems.flatMap((problem) => problem.territories));
      for (const [name, pin] of pins)
        if (!Object.hasOwn(territories, name) && pins.delete(name)) pin.remove();
      for (const [name, { marker }] of Object.entries(territories)) {
        const pin = pins.get(name) ?? createPin(name);
        placeAt(pin, marker, size);
        set(pin, {
          "aria-label": troubled.has(name) ? `${name}, has a problem` : name,
          "aria-description": bordersInWords(atlas(name)),
          "aria-pressed": String(name === selected),
          "data-held": isHeld && name === selected,
          "data-problem": troubled.has(name),
          "data-flagged": flagged.includes(name),
        });
      }
      stopAt(stop);
    },
  };
}

/**
 * @param {Tools} tools
 * @param {(at: Point) => void} onMove
 */
export function createCrosshair(tools, onMove) {
  const el = html(
    "button",
    { type: "button", class: "rw-crosshair", "aria-label": "Crosshair" },
    icon("M8 1v5m0 4v5M1 8h5m4 0h5"),
  );
  set(el, { "aria-description": "The arrow keys move it, and Enter picks the place." });
  /** @type {Point} */
  let at = [0, 0];

  /** @param {number[]} point */
  function goTo(point) {
    const { size } = tools.shown.artwork;
    at = [clamp(0, point[0], size[0]), clamp(0, point[1], size[1])];
    placeAt(el, at, size);
  }

  el.addEventListener("keydown", (event) => {
    const direction = DIRECTIONS[event.key];
    if (!direction || event.shiftKey) return;
    event.preventDefault();
    goTo(at.map((along, axis) => along + STEP * direction[axis]));
    onMove(at);
  });

  return {
    el,
    goTo,
    get at() {
      return at;
    },
  };
}
