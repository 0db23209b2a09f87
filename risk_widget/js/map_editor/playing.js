// The table on which the map is played. It takes the editor's place until the player goes back.

/** @import { Host, RenderContext } from "../types.js" */
/** @import { Shell } from "../widget_shell.js" */
import { button, html, set, setText } from "../lib/dom.js";

/** @type {(context: RenderContext, shell: Shell) => void} */
export function showTableInPlace({ model, el, host, signal }, shell) {
  const back = button("‹ Back to the editor", () => shell.ask("BackToEditor"), {
    class: "rw-back",
  });
  /** @type {AbortController | null} */
  let showing = null;

  async function follow() {
    const [table, hadFocus] = [model.get("_table"), el.matches(":focus-within")];
    showing?.abort();
    set(shell.root, { hidden: Boolean(table) });
    if (!table) return hadFocus && shell.root.focus({ preventScroll: true });
    const [place, { signal: ended }] = [html("div"), (showing = new AbortController())];
    el.append(back, place);
    ended.addEventListener("abort", () => [back, place].forEach((node) => node.remove()));
    try {
      const widget = await /** @type {Host} */ (host).getWidget(table);
      await widget.render({ el: place, signal: ended });
      if (hadFocus)
        /** @type {HTMLElement} */ (place.firstElementChild)?.focus({ preventScroll: true });
    } catch {
      setText(
        place,
        "The table cannot be shown here. Run rw.RiskTable(board=editor.board) in a cell.",
      );
    }
  }

  model.on("change:_table", follow);
  signal.addEventListener("abort", () => showing?.abort());
  follow();
}
