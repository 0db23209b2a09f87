// Building nodes and updating them in place. Text always goes in as text, never as markup.

import { paint } from "./colors.js";

/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */
/** @typedef {Node | string} Child */

const DOUBLE_CLICK_TIME = 600; // milliseconds

/**
 * Sets attributes that differ. `false`, `null` and `undefined` remove one.
 * @param {Element} node
 * @param {Attributes} attributes
 */
export function set(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === null || value === undefined) {
      node.removeAttribute(name);
      continue;
    }
    const text = value === true ? "" : String(value);
    if (node.getAttribute(name) !== text) node.setAttribute(name, text);
  }
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  set(node, attributes);
  node.append(...children);
  return node;
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  set(node, attributes);
  node.append(...children);
  return node;
}

/**
 * @param {Node} node
 * @param {string} text
 */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Rebuilds a node's children, but only when what they show has changed.
 * @param {Element} node
 * @param {unknown} shows
 * @param {() => Child[]} build
 */
export function redraw(node, shows, build) {
  const key = JSON.stringify(shows);
  if (drawnFrom.get(node) === key) return;
  drawnFrom.set(node, key);
  node.replaceChildren(...build());
}

/**
 * @param {Element} node
 * @param {string[]} parts Plain and bold by turns, starting with a plain one.
 */
export function setRichText(node, parts) {
  redraw(node, parts, () => parts.map((part, index) => (index % 2 ? html("b", {}, part) : part)));
}

/**
 * @param {Child} label
 * @param {(event: MouseEvent) => void} onClick
 * @param {Attributes} [attributes]
 */
export function button(label, onClick, attributes = {}) {
  const node = html("button", { type: "button", class: "rw-button", ...attributes }, label);
  node.addEventListener("click", onClick);
  return node;
}

/** @param {string} path On a 16 by 16 grid. */
export function icon(path) {
  const attributes = { class: "rw-icon", viewBox: "0 0 16 16", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: path }));
}

/** @type {(label: string, onClick: () => void) => HTMLButtonElement} */
export const closeButton = (label, onClick) =>
  button(icon("m3.5 3.5 9 9m0-9-9 9"), onClick, { class: "rw-close", "aria-label": label });

/** An id that no other widget on the page has. */
export function uniqueId() {
  return `rw-${Math.random().toString(36).slice(2)}`;
}

/**
 * The element inside `root` that has the focus. `document.activeElement` stops at a shadow root.
 * @param {Element} root
 */
export function focusIn(root) {
  const { activeElement } = /** @type {Document | ShadowRoot} */ (root.getRootNode());
  return activeElement && root.contains(activeElement) ? activeElement : null;
}

/** @param {Element} node */
export function canHoldFocus(node) {
  return node.getClientRects().length > 0 && !node.matches(":disabled");
}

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
  if (event.target instanceof Element && event.target.closest(".rw-root")) {
    event.target.toggleAttribute("data-lm-suppress-shortcuts", !isNotebookKey(event));
  }
}

/**
 * The second half of a double click does nothing, except on what is meant to be clicked quickly.
 * @param {HTMLElement} root
 */
function dropSecondClicks(root) {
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
 * The root of a widget. Plain keys pressed inside it do not reach the notebook's shortcuts.
 * @param {string} label
 */
export function widgetRoot(label) {
  const root = html("div", { class: "rw-root", tabindex: -1, role: "group", "aria-label": label });
  paint(root);
  dropSecondClicks(root);
  holdHeightAfterClicks(root);
  root.addEventListener("focusin", () => addEventListener("keydown", suppressShortcuts, true));
  root.addEventListener("focusout", ({ target }) => {
    removeEventListener("keydown", suppressShortcuts, true);
    if (target instanceof Element) target.removeAttribute("data-lm-suppress-shortcuts");
  });
  root.addEventListener("keydown", (event) => isNotebookKey(event) || event.stopPropagation());
  // Or Shift+Enter would press the focused button too. JupyterLab ignores a prevented keydown.
  root.addEventListener("keypress", (event) => {
    if (event.key === "Enter" && isNotebookKey(event)) event.preventDefault();
  });
  // To the notebook, Shift+click selects a range of cells and keeps the focus.
  root.addEventListener("mousedown", (event) => {
    if (!event.shiftKey) return;
    event.stopPropagation();
    event.preventDefault();
    const pressed = event.target instanceof Element && event.target.closest("button");
    (pressed || root).focus({ preventScroll: true });
  });
  return root;
}
