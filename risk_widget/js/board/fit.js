// Fitting a board and its panels into the window. The panels go under the map or beside it,
// whichever leaves the map larger.

import { set } from "../lib/dom.js";

// In pixels. styles/table.css has the same sizes.
const [HEADER, FOOTER, SIDE, MARGIN] = [41, 165, 330, 14];
const [LEAST_MAP, MOST_MAP, LEAST_FOOTER] = [560, 1400, 902];
const [LEAST_SCROLLING_MAP, MOST_SCROLLING_MAP, HINT] = [660, 820, 80];
const FULL_SIDE = 590; // the height at which the panels beside the map all have room

/** @type {(low: number, value: number, high: number) => number} */
const clamp = (low, value, high) => Math.floor(Math.min(Math.max(low, value), high));

/**
 * @param {HTMLElement} root
 * @param {string} selector
 */
function heightOf(root, selector) {
  return [...root.querySelectorAll(selector)].reduce((sum, node) => sum + node.clientHeight, 0);
}

/**
 * @param {HTMLElement} root
 * @param {Element | null} pane The part of JupyterLab that scrolls.
 */
function fit(root, pane) {
  const isFull = root.matches(":fullscreen");
  const width = isFull ? innerWidth : (root.parentElement?.clientWidth ?? 0) - 2;
  const height = Math.min(innerHeight, (!isFull && pane?.clientHeight) || Infinity) - MARGIN;
  const box = /** @type {SVGSVGElement} */ (root.querySelector(".rw-map")).viewBox.baseVal;
  const mapFor = (/** @type {number} */ taken) => ((height - taken) * box.width) / box.height;

  const stacked = clamp(LEAST_MAP, mapFor(HEADER + FOOTER), Math.min(width, MOST_MAP));
  const beside = clamp(LEAST_MAP, mapFor(HEADER), Math.min(width - SIDE, MOST_MAP));
  const isBeside = beside > stacked;
  const isShort = isBeside && height - HEADER < FULL_SIDE;
  set(root, { "data-layout": isBeside ? "beside" : "stacked", "data-short": isShort });
  const whole = isBeside ? beside + SIDE : Math.max(stacked, LEAST_FOOTER);
  root.style.setProperty("--page-width", `${whole}px`);
  root.style.setProperty("--side-height", `${Math.min(height - HEADER, FULL_SIDE)}px`);

  // Banners and the like take their room from the map, so that they never cover it.
  const below = isBeside ? ".rw-chat, .rw-review" : ".rw-footer";
  const taken = heightOf(root, `.rw-header, .rw-notices, .rw-chances, ${below}`) + 2;
  root.style.setProperty("--map-width", `${clamp(LEAST_MAP, mapFor(taken), MOST_MAP)}px`);

  // On a phone the map scrolls sideways. A hint's room is always kept, so that the map stays still.
  const onPhone = mapFor(heightOf(root, ".rw-header") + HINT + FOOTER);
  const scrolling = clamp(LEAST_SCROLLING_MAP, onPhone, MOST_SCROLLING_MAP);
  root.style.setProperty("--scrolling-map-width", `${scrolling}px`);
}

/**
 * Also scrolls to the controls of a widget that opens on screen with its lower part off it.
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export function fitToWindow(root, signal) {
  let [request, isOnPage] = [0, false];

  function refit() {
    if (!root.clientHeight) return;
    const pane = root.closest(".jp-WindowedPanel-outer");
    fit(root, pane);
    if (isOnPage) return;
    isOnPage = true;
    if (pane) observer.observe(pane);
    const { top } = root.getBoundingClientRect();
    if (top > 0 && top < innerHeight) root.scrollIntoView({ block: "nearest" });
  }

  function refitSoon() {
    cancelAnimationFrame(request);
    request = requestAnimationFrame(refit);
  }

  const observer = new ResizeObserver(refitSoon);
  for (const node of [root.parentElement, ...root.querySelectorAll(".rw-page, .rw-notices")])
    if (node) observer.observe(node);
  addEventListener("resize", refitSoon, { signal });
  signal.addEventListener("abort", () => observer.disconnect());
}
