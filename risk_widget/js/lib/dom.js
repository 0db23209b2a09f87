// Building nodes and updating them in place. Text always goes in as text, never as markup.

/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */
/** @typedef {Node | string} Child */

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

/** @type {(className: string, ...children: Child[]) => HTMLDivElement} */
export const div = (className, ...children) => html("div", { class: className }, ...children);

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
 * @param {Child | Child[]} label
 * @param {(event: MouseEvent) => void} onClick
 * @param {Attributes} [attributes]
 */
export function button(label, onClick, attributes = {}) {
  const node = html(
    "button",
    { type: "button", class: "rw-button", ...attributes },
    ...[label].flat(),
  );
  node.addEventListener("click", onClick);
  return node;
}

/**
 * @param {string} label
 * @param {string} className
 * @param {(isOn: boolean) => void} [onSet]
 */
export function checkbox(label, className, onSet) {
  const input = html("input", { type: "checkbox" });
  input.addEventListener("change", () => onSet?.(input.checked));
  return { input, el: html("label", { class: className }, input, label) };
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

/** Hands the user a file. @type {(name: string, type: string, text: string) => void} */
export function download(name, type, text) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * For a part of the page that is about to be hidden, and would leave the screen blank.
 * @param {Element} node
 */
export async function leaveFullScreen(node) {
  if (node.querySelector(":fullscreen")) await document.exitFullscreen();
}
