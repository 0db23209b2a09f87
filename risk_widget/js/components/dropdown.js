// A table's full-screen button, and the button that drops its menu down.

import { button, div, html, icon, set } from "../lib/dom.js";
import { isNotebookKey } from "../lib/root.js";

/**
 * The caller makes the menu's entries with `item`, and puts them in `list`.
 * @param {HTMLElement} root
 */
export function createDropdown(root) {
  const attributes = {
    class: "rw-menu-button",
    "aria-label": "Menu",
    "aria-haspopup": "menu",
    "aria-expanded": "false",
  };
  const toggleMenu = () => (list.hidden ? open() : close());
  const opener = button(icon("M2 3.5h12M2 8h12M2 12.5h12"), toggleMenu, attributes);
  /** @type {(label: string, run: () => unknown, role?: string) => HTMLButtonElement} */
  const item = (label, run, role = "menuitem") =>
    button(
      label,
      () => {
        close();
        run();
      },
      { role, class: null, tabindex: -1 },
    );
  const toggleScreen = () =>
    root.matches(":fullscreen") ? document.exitFullscreen() : root.requestFullscreen();
  const screen = button(icon("M2 6V2h4m4 0h4v4m0 4v4h-4m-4 0H2v-4"), toggleScreen, {
    class: "rw-menu-button",
    "aria-label": "Full screen",
    title: "Full screen",
    hidden: !document.fullscreenEnabled,
  });
  const list = html("div", { class: "rw-menu", role: "menu", hidden: true });
  const el = div("rw-menu-anchor", screen, opener, list);
  const enabled = () =>
    [...list.querySelectorAll("button")].filter((node) => !node.disabled && !node.hidden);

  function open() {
    setOpen(true);
    enabled()[0]?.focus();
  }

  function close() {
    opener.focus();
    setOpen(false);
  }

  /** @param {boolean} isOpen */
  function setOpen(isOpen) {
    list.hidden = !isOpen;
    set(opener, { "aria-expanded": String(isOpen) });
  }

  // Safari does not focus a button that is pressed, which would close the menu before the click.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  el.addEventListener("focusout", ({ relatedTarget }) => {
    if (!(relatedTarget instanceof Node && el.contains(relatedTarget))) setOpen(false);
  });
  list.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const nodes = enabled();
    if (step)
      nodes.at((nodes.findIndex((node) => node === event.target) + step) % nodes.length)?.focus();
    if (event.key === "Escape") close();
    if (step) event.preventDefault();
    if (!isNotebookKey(event)) event.stopPropagation();
  });
  return { el, item, list };
}
