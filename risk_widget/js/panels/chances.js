// A bar of each seat's chance to win.

/** @import { Position } from "../messages.js" */
import { html, redraw, set } from "../lib/dom.js";
import { teamOf } from "../text/seats.js";
import { listed, percent } from "../text/words.js";

export function createChances() {
  const el = html("div", { class: "rw-chances", role: "img", hidden: true });
  return {
    el,
    /**
     * @param {number[] | null} chances
     * @param {Position} position
     */
    show(chances, position) {
      const { seats, rules } = position;
      const shares = chances?.length === seats.length ? chances.slice(0, rules.teams) : [];
      const names = (/** @type {number} */ seat) =>
        listed(teamOf(position, seat).map((each) => seats[each].name));
      const words = shares.map((chance, seat) => `${names(seat)}: ${percent(chance)}`);
      set(el, { hidden: !shares.length, "aria-label": `Chances to win: ${words.join(", ")}` });
      redraw(el, [shares, words], () =>
        shares.map((chance, seat) => {
          const name = html("span", {}, `${names(seat)}:\u00a0`);
          const attributes = { "data-seat": seat, title: `${words[seat]} to win`, hidden: !chance };
          const part = html("div", attributes, html("span", {}, percent(chance)), name);
          part.style.width = `${100 * chance}%`;
          return part;
        }),
      );
    },
  };
}
