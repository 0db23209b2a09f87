// The note that names the territory under the pointer or the focus.

/** @import { BoardDisplay, Position } from "../messages.js" */
/** @import { Point } from "../types.js" */
/** @import { Atlas } from "./atlas.js" */
import { html, redraw, set } from "../lib/dom.js";
import { factsOf } from "../text/seats.js";
import { oneWayInWords, signed } from "./atlas.js";
import { clamp } from "./camera.js";

const [CLEARANCE, EDGE] = [24, 4]; // pixels from the marker, and from the frame's edge

/**
 * @param {BoardDisplay} board
 * @param {Atlas} atlas
 */
export function createTip({ continents }, atlas) {
  const el = html("div", { class: "rw-tip", hidden: true, "aria-hidden": "true" });
  return {
    el,
    hide: () => set(el, { hidden: true }),
    /**
     * @param {string} name
     * @param {Position | null} position
     * @param {Point} at Its marker, in the frame.
     * @param {Point} frame
     */
    show(name, position, [x, y], frame) {
      const { continent } = atlas(name);
      const facts = position ? factsOf(position, name) : [];
      if (continent !== null) facts.push(`${continent} ${signed(continents[continent].bonus)}`);
      const detail = facts.join(" · ");
      set(el, { hidden: false });
      redraw(el, [name, detail], () => [
        html("b", {}, name),
        ...[detail, ...oneWayInWords(atlas(name))].map((line) => html("span", {}, line)),
      ]);
      const { offsetWidth: width, offsetHeight: height } = el;
      const top = y + CLEARANCE + height < frame[1] ? y + CLEARANCE : y - CLEARANCE - height;
      el.style.left = `${clamp(EDGE, x - width / 2, frame[0] - width - EDGE)}px`;
      el.style.top = `${clamp(EDGE, top, frame[1] - height - EDGE)}px`;
    },
  };
}
