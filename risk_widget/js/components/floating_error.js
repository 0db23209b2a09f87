// A widget's line for what went wrong. It floats beside the control that was last used, because a
// widget can be taller than the window, and so that nothing moves under the pointer.

import { html, set, setText } from "../lib/dom.js";

const GAP = 6;

/** @param {HTMLElement} root */
export function createFloatingError(root) {
  const el = html("p", { class: "rw-problem", role: "alert", hidden: true });
  let used = { top: 0, bottom: 0 }; // from the top of the widget

  /** @param {KeyboardEvent | PointerEvent} event */
  function remember(event) {
    const control = /** @type {Element} */ (event.target).closest("button, input, select");
    const y = "clientY" in event ? event.clientY : null;
    const box = control?.getBoundingClientRect() ?? (y === null ? null : { top: y, bottom: y });
    const origin = root.getBoundingClientRect().top;
    if (box) used = { top: box.top - origin, bottom: box.bottom - origin };
  }

  root.addEventListener("pointerdown", remember);
  root.addEventListener("keydown", remember);

  return {
    el,
    /** @param {string} words None hides it. */
    show(words) {
      if (words === el.textContent) return;
      setText(el, words);
      set(el, { hidden: !words });
      const [height, origin] = [el.offsetHeight + GAP, root.getBoundingClientRect().top];
      const isRoomBelow = used.bottom + height < root.clientHeight;
      const isLow = origin + used.top > innerHeight / 2 && used.top > height;
      el.style.top = `${isLow || !isRoomBelow ? used.top - height : used.bottom + GAP}px`;
    },
  };
}
