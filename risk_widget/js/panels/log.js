// The game so far, in sentences.

/** @import { LogPart } from "../messages.js" */
import { badge } from "../components/badges.js";
import { div, html } from "../lib/dom.js";

const LINES_KEPT = 300;

/** @type {(seat: number | null, text: string) => HTMLElement} */
export function logLine(seat, text) {
  if (seat === null) return html("li", { class: "rw-round" }, text);
  return html("li", {}, badge(seat), html("span", {}, text));
}

/** @param {Node[]} extras Shown beside the heading. */
export function createLog(...extras) {
  const list = html("ol", { tabindex: 0, "aria-label": "Log" });
  /** @type {{index: number, node: HTMLElement}[]} */
  let lines = [];
  let followsEnd = true;
  let hasGrown = false;
  let setTo = 0;

  function scrollToEnd() {
    if (!followsEnd) return;
    list.scrollTo({ top: list.scrollHeight });
    setTo = list.scrollTop;
  }

  const isAtEnd = () => list.scrollHeight - list.scrollTop - list.clientHeight < 24;
  // Only the reader's own scrolling counts: lines can arrive faster than the list follows them.
  list.addEventListener("scroll", () => {
    if (list.matches(":hover, :focus") || isAtEnd())
      followsEnd = isAtEnd() || list.scrollTop >= setTo;
  });
  list.addEventListener("pointerleave", (event) => (followsEnd ||= event.pointerType === "mouse"));
  list.addEventListener("blur", () => (followsEnd = true));
  new ResizeObserver(scrollToEnd).observe(list);

  return {
    el: div("rw-log", div("rw-heading", "Log", ...extras), list),
    /**
     * Replaces the lines from `first` on.
     * @param {LogPart} part
     * @param {boolean} [afresh] Whether to drop the earlier lines too.
     */
    add({ first, lines: added }, afresh = false) {
      const isKept = (/** @type {number} */ index) =>
        !afresh && index < first && index >= first + added.length - LINES_KEPT;
      for (const { index, node } of lines) if (!isKept(index)) node.remove();
      lines = lines.filter(({ index }) => isKept(index));
      added.forEach(([seat, text], offset) => {
        const node = logLine(seat, text);
        lines.push({ index: first + offset, node });
        list.append(node);
      });
      followsEnd ||= afresh;
      hasGrown = true;
    },
    /** Call when drawing, since it measures the page. */
    scroll() {
      if (hasGrown) scrollToEnd();
      hasGrown = false;
    },
  };
}
