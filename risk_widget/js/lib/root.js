// The root of a widget, and how it shares keys and clicks with the notebook around it.

import { paint } from "../components/colors.js";
import { html } from "./dom.js";
import { drawOnceAFrame } from "./drawing.js";

const DOUBLE_CLICK_TIME = 600; // milliseconds

/**
 * Whether a key is one that saves the notebook, runs a cell or the like.
 * @param {KeyboardEvent} event
 */
export function isNotebookKey({ key, ctrlKey, metaKey, shiftKey, altKey, repeat, target }) {
  // Ctrl+Z, meant for a move, would undo an edit in some cell.
  if (ctrlKey || metaKey) return !/^[zy]$/i.test(key);
  const takesEnter = /** @type {Element} */ (target).closest("textarea, [type=text], [data-enter]");
  return key === "Enter" && (shiftKey || altKey) && !repeat && !takesEnter;
}

/**
 * Notebook 7 takes its shortcuts on a key's way down, unless the key's target has this attribute.
 * @param {KeyboardEvent} event
 */
function suppressShortcuts(event) {
  if (event.target instanceof Element && event.target.closest(".rw-root, .rw-back")) {
    event.target.toggleAttribute("data-lm-suppress-shortcuts", !isNotebookKey(event));
  }
}

/**
 * The second half of a double click does nothing, except on what is meant to be clicked quickly.
 * @param {HTMLElement} root
 */
export function dropSecondClicks(root) {
  let mayRepeat = false;
  const onClick = (/** @type {MouseEvent} */ event) => {
    const repeats = /** @type {Element} */ (event.target).closest("[data-repeats], label, input");
    if (event.detail < 2) mayRepeat = Boolean(repeats);
    else if (!repeats || !mayRepeat) event.stopPropagation();
  };
  root.addEventListener("click", onClick, { capture: true });
}

/**
 * A widget that shrank at the first half of a double click would leave the second to the next cell.
 * @param {HTMLElement} root
 */
function holdHeightAfterClicks(root) {
  let timer = 0;
  const release = () => {
    root.style.removeProperty("min-height");
    removeEventListener("resize", release);
  };
  const onClick = () => {
    if (root.matches(":fullscreen")) return;
    root.style.minHeight = getComputedStyle(root).height;
    clearTimeout(timer);
    timer = setTimeout(release, DOUBLE_CLICK_TIME);
    addEventListener("resize", release); // the height belongs to the old layout
  };
  root.addEventListener("click", onClick, { capture: true });
}

/**
 * Plain keys pressed inside it do not reach the notebook's shortcuts.
 * @param {HTMLElement} node
 */
export function keepKeysFromNotebook(node) {
  node.addEventListener("focusin", () => addEventListener("keydown", suppressShortcuts, true));
  node.addEventListener("focusout", ({ target }) => {
    removeEventListener("keydown", suppressShortcuts, true);
    if (target instanceof Element) target.removeAttribute("data-lm-suppress-shortcuts");
  });
  node.addEventListener("keydown", (event) => isNotebookKey(event) || event.stopPropagation());
  // Or Shift+Enter would press the focused button too. JupyterLab ignores a prevented keydown.
  node.addEventListener("keypress", (event) => {
    if (event.key === "Enter" && isNotebookKey(event)) event.preventDefault();
  });
}

/**
 * @param {string} label
 * @param {AbortSignal} signal
 * @param {() => void} draw
 */
export function createRoot(label, signal, draw) {
  const root = html("div", { class: "rw-root", tabindex: -1, role: "group", "aria-label": label });
  const drawing = drawOnceAFrame(root, signal, draw); // its listeners must come first
  paint(root);
  dropSecondClicks(root);
  holdHeightAfterClicks(root);
  keepKeysFromNotebook(root);
  // To the notebook, Shift+click selects a range of cells and keeps the focus.
  root.addEventListener("mousedown", (event) => {
    if (!event.shiftKey) return;
    event.stopPropagation();
    event.preventDefault();
    const pressed = event.target instanceof Element && event.target.closest("button");
    (pressed || root).focus({ preventScroll: true });
  });
  return { root, drawing };
}
