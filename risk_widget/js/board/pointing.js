// Telling a click on a territory from a hover, a focus or a long press, which only name it.

const LONG_PRESS = 500; // milliseconds

/** @param {{target: EventTarget | null}} event */
export function territoryAt({ target }) {
  const node = target instanceof Element && target.closest("[data-territory], [data-land]");
  return node ? (node.getAttribute("data-territory") ?? node.getAttribute("data-land")) : null;
}

/**
 * @param {HTMLElement} stage
 * @param {(name: string, event: MouseEvent) => void} onPick
 * @param {(name: string | null, delayed?: boolean) => void} onPoint
 * @param {(name: string) => void} onFocus By keyboard.
 */
export function watchPointing(stage, onPick, onPoint, onFocus) {
  let timer = 0;
  let wasLongPress = false;
  let isTouch = false;
  /** @type {string | null} */
  let hovered = null;
  const release = () => clearTimeout(timer);

  stage.addEventListener("pointerdown", (event) => {
    const name = territoryAt(event);
    [wasLongPress, isTouch] = [false, event.pointerType === "touch"];
    onPoint(null);
    release();
    if (!event.isPrimary) return; // a pinch
    timer = setTimeout(() => {
      wasLongPress = true;
      onPoint(name);
    }, LONG_PRESS);
  });
  stage.addEventListener("pointerup", release);
  stage.addEventListener("pointercancel", release);
  // Not pointerover, which also comes when the map glides under a resting pointer.
  stage.addEventListener("pointermove", (event) => {
    const name = territoryAt(event);
    if (event.pointerType !== "touch" && name !== hovered) onPoint((hovered = name), true);
  });
  stage.addEventListener("pointerleave", (event) => {
    release();
    if (event.pointerType !== "touch") onPoint((hovered = null));
  });
  stage.addEventListener("focusin", (event) => {
    const byKeyboard = event.target instanceof Element && event.target.matches(":focus-visible");
    const name = territoryAt(event);
    if (!byKeyboard || name === null) return;
    onPoint(name);
    onFocus(name);
  });
  stage.addEventListener("focusout", () => onPoint(null));
  stage.addEventListener("contextmenu", (event) => {
    if (!isTouch) return;
    event.preventDefault();
    event.stopPropagation();
  });
  stage.addEventListener("click", (event) => {
    const name = territoryAt(event);
    const byKeyboard = event.detail === 0;
    if (name && (byKeyboard || !wasLongPress)) onPick(name, event);
  });
}
