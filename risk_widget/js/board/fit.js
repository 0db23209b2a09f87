// Fitting a board and its panels into the window. The panels go under the map or beside it,
// whichever leaves the map larger.

/** @import { Point } from "../types.js" */
/** @import { Camera, View } from "./camera.js" */
import { set } from "../lib/dom.js";
import { clamp } from "./camera.js";
import { READABLE, fitsPage } from "./layout.js";

// In pixels. The style sheets have the same sizes.
const [HEADER, GOAL, FOOTER, REVIEW, SIDE, MARGIN] = [41, 34, 165, 129, 330, 14];
const [LEAST_WIDTH, LEAST_HEIGHT, LEAST_FOOTER] = [560, 305, 902];
const [NARROW, LEAST_NARROW_HEIGHT, HINT] = [780, 360, 80];
const FULL_SIDE = 590; // the height at which the panels beside the map all have room
const [LEAST_NARROW_SCALE, MOST_SCALE] = [0.66, 1.4];

/**
 * @param {HTMLElement} root
 * @param {string} selector
 */
function heightOf(root, selector) {
  return [...root.querySelectorAll(selector)].reduce((sum, node) => sum + node.clientHeight, 0);
}

/**
 * On a phone a map opens at a size that can be read, and elsewhere it opens whole.
 * @type {(camera: Camera, board: Element) => View}
 */
export function homeView(camera, board) {
  const { size, frame, least, whole } = camera;
  const isNarrow = (board.closest(".rw-root")?.clientWidth ?? 0) < NARROW;
  if (!isNarrow || least >= LEAST_NARROW_SCALE) return whole;
  const scale = fitsPage(size) ? clamp(LEAST_NARROW_SCALE, frame[1] / size[1], READABLE) : READABLE;
  return camera.bounded({ ...whole, scale });
}

/**
 * The frame for a drawing in so much room. One that will be zoomed takes more than it needs whole.
 * @type {(size: Point, width: number, height: number) => {scale: number, frame: number[]}}
 */
function frameFor(size, width, height) {
  const room = [width, Math.max(height, LEAST_HEIGHT)];
  const scale = Math.min(room[0] / size[0], room[1] / size[1], MOST_SCALE);
  const wanted = fitsPage(size) ? scale : Math.max(scale, 1);
  return { scale, frame: room.map((side, axis) => Math.min(side, wanted * size[axis])) };
}

/** @type {(size: Point, width: number, height: number) => number} */
function narrowFrameHeight(size, width, height) {
  const room = Math.max(height, LEAST_NARROW_HEIGHT);
  const across = width / size[0];
  return Math.min(
    room,
    size[1] * (across < LEAST_NARROW_SCALE ? READABLE : Math.min(across, MOST_SCALE)),
  );
}

/**
 * @param {HTMLElement} root
 * @param {Element | null} pane The part of JupyterLab that scrolls.
 */
function fit(root, pane) {
  const isFull = root.matches(":fullscreen");
  const width = isFull ? innerWidth : (root.parentElement?.clientWidth ?? 0) - 2;
  const windowHeight = Math.min(innerHeight, (!isFull && pane?.clientHeight) || Infinity);
  const box = /** @type {SVGSVGElement} */ (root.querySelector(".rw-frame .rw-map")).viewBox
    .baseVal;
  const size = /** @type {Point} */ ([box.width, box.height]);
  const above = isFull ? 0 : parseFloat(getComputedStyle(root).scrollMarginTop);
  const height = windowHeight - MARGIN - above;
  const bar = heightOf(root, ".rw-board:not([data-roomy]) .rw-map-bar");
  const strips = bar + GOAL * root.querySelectorAll(".rw-goal:not([hidden])").length;
  const free = height - HEADER - strips - REVIEW * root.querySelectorAll(".rw-review").length;

  const stacked = frameFor(size, width, free - FOOTER);
  const beside = frameFor(size, width - SIDE, free);
  const isBeside = width - SIDE >= LEAST_WIDTH && beside.scale > stacked.scale;
  const isShort = isBeside && height - HEADER < FULL_SIDE;
  set(root, { "data-layout": isBeside ? "beside" : "stacked", "data-short": isShort });
  const across = Math.floor(
    isBeside ? Math.max(beside.frame[0], LEAST_WIDTH) : Math.max(stacked.frame[0], LEAST_FOOTER),
  );
  root.style.setProperty("--page-width", `${across + (isBeside ? SIDE : 0)}px`);
  root.style.setProperty("--side-height", `${Math.min(height - HEADER, FULL_SIDE)}px`);

  // Banners and the like take their room from the map, so that they never cover it.
  const below = isBeside ? ".rw-chat, .rw-review" : ".rw-footer, .rw-review";
  const taken =
    heightOf(root, `.rw-header, .rw-goal, .rw-notices, .rw-chances, ${below}`) + bar + 2;
  // On a phone a hint's room is always kept, so that the map stays still.
  const mapHeight =
    width < NARROW
      ? narrowFrameHeight(
          size,
          width,
          height - heightOf(root, ".rw-header, .rw-goal") - bar - HINT - FOOTER,
        )
      : frameFor(size, Math.min(across, width), height - taken).frame[1];
  root.style.setProperty("--map-height", `${mapHeight}px`);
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
  for (const node of [
    root.parentElement,
    ...root.querySelectorAll(".rw-page, .rw-notices, .rw-goal"),
  ])
    if (node) observer.observe(node);
  const center = root.querySelector(".rw-center");
  if (center) new MutationObserver(refitSoon).observe(center, { childList: true }); // another map
  addEventListener("resize", refitSoon, { signal });
  signal.addEventListener("abort", () => observer.disconnect());
}
