// The Hint button, and the advice that stays on show while the player follows it.

/** @import { TableState } from "../state/table.js" */
import { button, closeButton, html, set, setText } from "../lib/dom.js";

/** @param {TableState} state */
export function createHint(state) {
  const { hint } = state;
  const attributes = { class: "rw-button rw-hint-button", "aria-keyshortcuts": "h" };
  const opener = button(state.model.get("_is_puzzle") ? "Solution" : "Hint", () => hint.ask(), {
    ...attributes,
    title: "Key: H",
  });
  const text = html("p", { role: "status" });
  const close = closeButton("Dismiss", () => state.choose(() => (hint.advice = null)));
  const el = html("div", { class: "rw-notice rw-hint", hidden: true }, close, text);
  return {
    opener,
    el,
    show() {
      set(opener, {
        hidden: state.isOut || Boolean(state.room),
        disabled: !state.asks && !state.puzzle,
        "aria-busy": String(hint.isAsking),
      });
      set(el, { hidden: !hint.advice });
      setText(text, hint.advice?.text ?? "");
    },
  };
}
