// What a drag with the mouse does with each tool. A finger pans the map, and picks by taps.

/** @import { Ask, Point } from "../types.js" */
/** @import { Tools } from "./tools.js" */
import { territoryAt } from "../board/pointing.js";

const DRAG = 5; // pixels that a press may move and still be a click

/** @typedef {{move: (at: Point, over: string | null) => void, drop: (at: Point, over: string | null) => unknown}} Drag */

/**
 * What shows a drag before the kernel has carried it out.
 * @typedef {object} Preview
 * @property {(event: MouseEvent) => Point} pointAt
 * @property {(name: string, at: Point) => void} carry
 * @property {(from: Point, to: Point) => void} line
 * @property {(name: string) => void} tint
 * @property {() => void} clear
 */

/**
 * Returns whether a press would begin one of these drags.
 * @type {(stage: HTMLElement, tools: Tools, ask: Ask<boolean>, preview: Preview) => (event: PointerEvent) => boolean}
 */
export function watchToolDrags(stage, tools, ask, preview) {
  /** @type {{drag: Drag, press: PointerEvent} | null} */
  let pressed = null;
  let hasMoved = false;

  /** @type {(event: PointerEvent) => Drag | null} */
  function dragFrom(event) {
    const target = /** @type {Element} */ (event.target);
    const [name, { tool, shown }] = [territoryAt(event), tools];
    const continent = target.closest("[data-continent]")?.getAttribute("data-continent");
    if (event.button || event.pointerType === "touch" || tools.wantsPoint) return null;
    if (continent) {
      const from = preview.pointAt(event);
      const move = (/** @type {Point} */ at) => preview.line(from, at);
      return { move, drop: (to) => ask("MoveTitle", { continent, to }) };
    }
    if (name === null) return null;
    if (tool === "paint") {
      const stroke = new Set([name]);
      return {
        move: (_, over) => stroke.add(over ?? name).forEach((each) => preview.tint(each)),
        drop: () => tools.paint([...stroke]),
      };
    }
    if (tool === "border")
      return {
        move: (at) => preview.line(shown.artwork.territories[name].marker, at),
        drop: (_, over) => over !== null && over !== name && tools.toggleBorder(name, over),
      };
    if (!target.closest("[data-territory]")) return null;
    return { move: (at) => preview.carry(name, at), drop: (at) => tools.move(name, at) };
  }

  /** The pointer is captured, so the event's own target is no help. @param {PointerEvent} event */
  function under({ clientX, clientY }) {
    const page = /** @type {Document | ShadowRoot} */ (stage.getRootNode());
    const target = page.elementFromPoint(clientX, clientY);
    return stage.contains(target) ? territoryAt({ target }) : null;
  }

  function cancel() {
    if (pressed && hasMoved) preview.clear();
    pressed = null;
  }

  stage.addEventListener("pointerdown", (press) => {
    const drag = dragFrom(press);
    [pressed, hasMoved] = [drag && { drag, press }, false];
  });
  stage.addEventListener("pointermove", (event) => {
    if (!event.buttons) cancel();
    if (!pressed) return;
    const { drag, press } = pressed;
    hasMoved ||= Math.hypot(event.x - press.x, event.y - press.y) >= DRAG;
    if (!hasMoved) return;
    stage.setPointerCapture(event.pointerId);
    drag.move(preview.pointAt(event), under(event));
  });
  stage.addEventListener("pointerup", async (event) => {
    const drag = hasMoved && pressed?.drag;
    pressed = null;
    if (!drag) return;
    await drag.drop(preview.pointAt(event), under(event));
    preview.clear();
  });
  stage.addEventListener("pointercancel", cancel);
  stage.addEventListener("keydown", ({ key }) => key === "Escape" && cancel());
  const onClick = (/** @type {MouseEvent} */ event) => {
    if (hasMoved && event.detail) event.stopImmediatePropagation();
  };
  stage.addEventListener("click", onClick, { capture: true });
  return (event) => dragFrom(event) !== null;
}
