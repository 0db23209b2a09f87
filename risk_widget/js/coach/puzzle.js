// The strip above a puzzle's map: its task, and the way to the others.

/** @import { Position } from "../messages.js" */
/** @import { TableState } from "../state/table.js" */
import { button, div, html, icon, redraw, set, setText } from "../lib/dom.js";

/** A seat's territories, the largest stack first. @type {(position: Position, seat: number) => string[]} */
const stacksOf = ({ owner, armies }, seat) =>
  Object.keys(owner)
    .filter((name) => owner[name] === seat)
    .sort((a, b) => (armies[b] ?? 0) - (armies[a] ?? 0));

/**
 * @param {TableState} state
 * @param {(names: string[]) => void} openAt Moves the map, of which a phone shows only a part.
 */
export function createPuzzleStrip(state, openAt) {
  let opened = 0;
  const [task, tally] = [html("b"), html("small")];
  const picker = html("select", { "aria-label": "Puzzle" });
  picker.addEventListener("change", () => state.openPuzzle(picker.selectedIndex + 1));
  /** @type {(label: string, path: string, step: number) => HTMLButtonElement} */
  const stepper = (label, path, step) =>
    button(icon(path), () => state.openPuzzle((state.puzzle?.number ?? 0) + step), {
      class: "rw-button rw-hint-button",
      "aria-label": label,
      title: label,
    });
  const previous = stepper("Previous puzzle", "m10.5 3-5 5 5 5", -1);
  const next = stepper("Skip to the next puzzle", "m5.5 3 5 5-5 5", 1);
  const again = button("Start again", () => state.openPuzzle(state.puzzle?.number ?? 1), {
    class: "rw-button rw-hint-button",
  });
  const el = html(
    "div",
    { class: "rw-goal rw-puzzle", role: "group", "aria-label": "Task" },
    div("rw-goal-card", task),
    html("small", {}, "Play one turn. There are no dice: each battle has its typical result."),
    div("rw-puzzle-steps", tally, previous, picker, next, again),
  );
  return {
    el,
    show() {
      if (!state.puzzle) return;
      const { number, count, solved } = state.puzzle;
      if (state.frame && number !== opened) {
        opened = number;
        openAt(stacksOf(state.frame.position, state.me));
      }
      setText(task, state.puzzle.task);
      setText(tally, `${solved.length} of ${count} solved`);
      redraw(picker, [count, solved], () =>
        Array.from({ length: count }, (_, index) =>
          html("option", {}, `Puzzle ${index + 1}${solved.includes(index + 1) ? " ✓" : ""}`),
        ),
      );
      picker.selectedIndex = number - 1;
      set(previous, { disabled: number === 1 });
      set(next, { disabled: number === count });
    },
  };
}
