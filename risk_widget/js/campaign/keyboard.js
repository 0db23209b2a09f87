// The keys of a campaign's table. The map has the arrows.

/** @import { Shell } from "../widget_shell.js" */
/** @import { CampaignState } from "./state.js" */
import { pickAll } from "./moves.js";

/**
 * @param {Shell} shell
 * @param {CampaignState} state
 * @param {object} page
 * @param {() => ReturnType<typeof import("./map.js").createMap> | undefined} page.map If it is on show.
 * @param {() => void} page.pressMain
 * @param {() => void} page.help
 */
export function watchKeys({ root, dialog }, state, { map, pressMain, help }) {
  /** @type {Record<string, (event: KeyboardEvent) => unknown>} */
  const keys = {
    n: ({ shiftKey }) => map()?.focusNext(shiftKey ? -1 : 1),
    a: () => pickAll(state),
    e: ({ repeat }) => repeat || pressMain(),
    u: () => state.undo(),
    escape: () =>
      state.fight ? state.watch(null) : state.sources.length ? state.clear() : state.dismissNews(),
    "?": help,
  };
  // Before the shell's listener, which closes a dialog at Escape.
  root.addEventListener(
    "keydown",
    (event) => {
      const isCommand = event.ctrlKey || event.metaKey;
      const key =
        isCommand && event.key === "z"
          ? "u"
          : isCommand || event.altKey
            ? ""
            : event.key.toLowerCase();
      const isTyping = /** @type {Element} */ (event.target).closest(
        "select, [type=text], [role=menu]",
      );
      if (dialog.isOpen || isTyping || !state.frame) return;
      if (Object.hasOwn(keys, key)) keys[key](event);
      else if (!map()?.zoom.onKey(event)) return;
      event.preventDefault();
    },
    { capture: true },
  );
}
