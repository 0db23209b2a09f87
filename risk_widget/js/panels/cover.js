// What lies over a shared screen between two players' turns. The page has no secret meanwhile.

/** @import { TableState } from "../state/table.js" */
import { badge } from "../components/badges.js";
import { button, div, html, redraw, set, setText } from "../lib/dom.js";
import { nameOf } from "../text/seats.js";
import { listed } from "../text/words.js";

const GUARD_TIME = 600; // milliseconds, so that a second press of End turn does not lift it

/** @param {TableState} state */
export function createCover(state) {
  const [title, note] = [div("rw-cover-title"), html("p")];
  const uncover = () =>
    state.nextPlayer !== null &&
    !ready.ariaDisabled &&
    state.ask("Uncover", { seat: state.nextPlayer });
  let timer = 0;
  const ready = button("", uncover, { "data-slot": "main" });
  const box = html(
    "div",
    { role: "group", "aria-label": "Hand over the screen" },
    title,
    note,
    ready,
  );
  const el = html("div", { class: "rw-cover", hidden: true }, box);
  return {
    el,
    ready,
    show() {
      const { nextPlayer: seat, frame } = state;
      if (seat !== null && el.hidden) {
        clearTimeout(timer);
        set(ready, { "aria-disabled": "true" });
        timer = setTimeout(() => set(ready, { "aria-disabled": null }), GUARD_TIME);
      }
      set(el, { hidden: seat === null });
      if (seat === null || !frame) return;
      const [name, { rules, phase }] = [nameOf(frame.position, seat), frame.position];
      const secrets = [
        rules.cards !== "none" && "cards",
        rules.goal === "missions" && "mission",
        rules.fog && "view of the map",
        phase === "capital" && "choice of a capital",
      ].flatMap((each) => each || []);
      redraw(title, [seat, name], () => [
        badge(seat),
        html("span", {}, `Pass the screen to ${name}`),
      ]);
      setText(
        note,
        secrets.length ? `The others should look away from ${name}'s ${listed(secrets)}.` : "",
      );
      setText(ready, `I am ${name}`);
    },
  };
}
