// A dialog over the table. It leaves the rest of the notebook usable.

import { button, canHoldFocus, closeButton, div, focusIn, html, set } from "../lib/dom.js";

const CONTROLS = "button, input, select, textarea, summary, [tabindex='0']";

/**
 * @typedef {object} Content
 * @property {string} title
 * @property {(Node | string)[]} body
 * @property {HTMLElement[]} [footer] Stays in sight when the body scrolls.
 * @property {HTMLElement[]} [buttons]
 * @property {string} [kind] For the stylesheet.
 * @property {() => void} [onClose]
 */

/**
 * @param {HTMLElement} root
 * @param {HTMLElement} behind Made inert while a dialog is open.
 */
export function createDialog(root, behind) {
  const el = html("div", { class: "rw-backdrop", hidden: true });
  /** @type {Content | null} */
  let open = null;
  /** @type {Element | null} */
  let opener = null;

  function close() {
    const [closed, hadFocus] = [open, focusIn(el)];
    if (!closed) return;
    open = null;
    behind.inert = false;
    if (hadFocus) {
      root.focus({ preventScroll: true });
      if (opener instanceof HTMLElement && root.contains(opener))
        opener.focus({ preventScroll: true });
    }
    set(el, { hidden: true });
    el.replaceChildren();
    closed.onClose?.();
  }

  el.addEventListener("click", (event) => {
    if (event.target === el && event.detail === 1 && !open?.onClose) close();
  });

  el.addEventListener("keydown", (event) => {
    if (event.key !== "Tab") return;
    const controls = [...el.querySelectorAll(CONTROLS)].filter(canHoldFocus);
    // Of a group of radio buttons, Tab visits only the checked one.
    const stops = controls.filter((node) => !node.matches("[type=radio]:not(:checked)"));
    const [last, next] = event.shiftKey ? [stops[0], stops.at(-1)] : [stops.at(-1), stops[0]];
    const isOnBox = event.target === el.firstChild;
    if (event.target !== last && !(isOnBox && event.shiftKey)) return;
    event.preventDefault();
    /** @type {HTMLElement} */ (next).focus();
  });

  return {
    el,
    close,
    get isOpen() {
      return open !== null;
    },
    /** @param {Content} content */
    open(content) {
      const hadFocus = focusIn(root);
      if (!open) opener = hadFocus;
      open = content;
      const box = html(
        "div",
        {
          class: "rw-dialog",
          role: "dialog",
          tabindex: -1,
          "aria-label": content.title,
          "data-kind": content.kind,
        },
        html("div", { class: "rw-dialog-title", role: "heading", "aria-level": 2 }, content.title),
        div("rw-dialog-body", ...content.body),
        ...(content.footer ?? []),
        div("rw-buttons", ...(content.buttons ?? [])),
        closeButton("Close", close),
      );
      el.replaceChildren(box);
      set(el, { hidden: false });
      behind.inert = true;
      // A game that ends while the user types in another cell must not take their keys.
      if (hadFocus)
        /** @type {HTMLElement} */ (box.querySelector("input[type=text]") ?? box).focus();
    },
  };
}

/** @typedef {ReturnType<typeof createDialog>} Dialog */

/** A line for what went wrong in a dialog. */
export function errorLine() {
  const el = html("p", { class: "rw-error", role: "alert" });
  return { el, show: (/** @type {Error} */ error) => el.replaceChildren(error.message) };
}

/** @type {(label: string, input: HTMLElement) => HTMLElement} */
export const labeled = (label, input) => html("label", { class: "rw-labeled" }, label, input);

/**
 * Asks before an action. The dialog stays until something closes it, to show a refusal.
 * @param {Dialog} dialog
 * @param {{title: string, text: string, no: string, yes: string, slot?: string}} words
 * @param {() => Promise<unknown> | void} act
 */
export function askFirst(dialog, { title, text, no, yes, slot = "danger" }, act) {
  const error = errorLine();
  const agree = button(yes, () => act()?.catch(error.show), { "data-slot": slot });
  const buttons = [button(no, dialog.close), agree];
  dialog.open({ title, body: [html("p", {}, text), error.el], buttons });
}
