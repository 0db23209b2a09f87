// Shortcuts, and keeping a keyboard player's focus on what they need next.

/** @import { TableState } from "../state/table.js" */
import { canHoldFocus, focusIn } from "../lib/dom.js";
import { marksOf } from "../state/selectors.js";

/**
 * @param {HTMLElement} root
 * @param {TableState} state
 * @param {object} page
 * @param {import("../components/dialog.js").Dialog} page.dialog
 * @param {ReturnType<typeof import("./actions.js").createActions>} page.actions
 * @param {(name: string) => HTMLElement | undefined} page.marker
 * @param {HTMLElement} [page.ready] The button that uncovers a shared screen.
 * @param {(event: KeyboardEvent) => boolean} [page.mapKey] Whether the map has used the key.
 */
export function createKeyboard(root, state, { dialog, actions, marker, mapKey, ready }) {
  let usesKeys = false;
  let lastNeed = "";

  /** The markers worth visiting: the chosen source's targets, or else the sources. */
  function ringed() {
    const { sources, targets } = marksOf(state);
    const names = Object.keys(targets).length ? Object.keys(targets) : sources;
    return names.map(marker).filter((node) => node !== undefined);
  }

  /**
   * @param {string} key
   * @param {boolean} backward
   */
  function shortcut(key, backward) {
    if (key === "n") {
      const nodes = ringed();
      const here = nodes.findIndex((node) => node === focusIn(root));
      nodes.at(backward ? Math.max(here, 0) - 1 : (here + 1) % nodes.length)?.focus();
    } else if (key === "h") state.hint.ask();
    else if (key === "escape") state.choose((choices) => choices.back());
    else if (state.asks === "attack" && /^[123]$/.test(key)) {
      state.choose((choices) => (choices.diceWanted = Number(key)));
    } else if (state.asks === "defend" && state.isClub && /^[123]$/.test(key)) {
      state.choose((choices) => (choices.defenseDice = Number(key)));
    } else return actions.press(key);
    return true;
  }

  // Shift+Enter places armies. A stray one must not run the cell, and so replace the game.
  root.toggleAttribute("data-enter", true);
  root.addEventListener("pointerdown", () => (usesKeys = false));
  root.addEventListener("keydown", (event) => {
    usesKeys = true;
    const target = /** @type {HTMLElement} */ (event.target);
    const key = event.key.toLowerCase();
    if (dialog.isOpen) {
      if (key === "escape") dialog.close();
      return;
    }
    const isTyping =
      target.matches("select, [type=text]") ||
      (target.matches("[type=number]") && /^\d$/.test(key));
    if (state.isInLobby || event.ctrlKey || event.metaKey || event.altKey || isTyping) return;
    const territory = target.getAttribute("data-territory");
    const isPress = key === "enter" || key === " ";
    if (mapKey?.(event)) event.preventDefault();
    else if (event.repeat && key !== "n") {
      // A held key may place army after army, but must not run on into the next phase.
      if (isPress && !(territory && state.prompt?.place)) event.preventDefault();
    } else if (territory && isPress && event.shiftKey) {
      event.preventDefault();
      state.pick(territory, true);
    } else if (shortcut(key, event.shiftKey)) event.preventDefault();
  });

  return {
    /**
     * Call after drawing.
     * @param {Element | null} focused What had the focus before.
     */
    guideFocus(focused) {
      const { from, to } = state.choices;
      const need = `${state.asks} ${from} ${to} ${state.nextPlayer}`;
      const isNewNeed = need !== lastNeed;
      lastNeed = need;
      if (!(focused instanceof HTMLElement) || (!root.contains(focused) && focused.isConnected))
        return;
      if (dialog.isOpen || focused.matches(".rw-menu-anchor :enabled, .rw-chat *, .rw-finder *"))
        return;
      const isLost = !canHoldFocus(focused);
      let next = usesKeys && isNewNeed && typeof state.nextPlayer === "number" ? ready : null;
      if (usesKeys && state.asks && (isNewNeed || isLost || focused === root)) {
        const isOnMap = focused.hasAttribute("data-territory");
        const wantsPanel =
          to !== null || state.prompt?.must_trade || (from && state.prompt?.capitals);
        if (wantsPanel) next = actions.firstControl;
        else if (!isOnMap) next = (from && marker(from)) || ringed()[0] || actions.firstControl;
      }
      // Focus that fell to the page would hand the next key to the notebook.
      (next ?? (isLost ? root : null))?.focus({ preventScroll: !next });
    },
  };
}
