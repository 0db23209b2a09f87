// The menu at the end of the header.

/** @import { Dialog } from "../components/dialog.js" */
/** @import { TableState } from "../state/table.js" */
import { openCareer } from "../coach/career.js";
import { openLoad, openSave } from "../dialogs/files.js";
import { openHelp } from "../dialogs/help.js";
import { openMail } from "../dialogs/mail.js";
import { openNewGame } from "../dialogs/new_game.js";
import { downloadGame, invite, openLink, openSchedule } from "../dialogs/online.js";
import { openResign } from "../dialogs/results.js";
import { button, div, html, icon, set, setText } from "../lib/dom.js";
import { isNotebookKey } from "../lib/root.js";

const SWITCHES = {
  always_defend_most: "Always defend with the most dice",
  show_chances: "Show chances to win",
};

/**
 * @param {HTMLElement} root
 * @param {Dialog} dialog
 * @param {TableState} state
 * @param {() => void} openReview
 * @param {{isOn: boolean, toggle: () => void}} sounds
 */
export function createMenu(root, dialog, state, openReview, sounds) {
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
  const switches = Object.entries(SWITCHES).map(([trait, label]) => {
    const toggle = () => state.setOption(trait, !state.model.get(trait));
    return { trait, node: item(label, toggle, "menuitemcheckbox") };
  });
  const toggleScreen = () =>
    root.matches(":fullscreen") ? document.exitFullscreen() : root.requestFullscreen();
  const soloOnly = [
    item("New game…", () => openNewGame(dialog, state)),
    item("Open a map…", () => openNewGame(dialog, state).chooseFiles()),
    item("Invite players", () => invite(dialog, state)),
    item("Schedule a club game…", () => openSchedule(dialog, state)),
    item("Save game…", () => openSave(dialog, state)),
    item("Load game…", () => openLoad(dialog, state)),
  ];
  const record = item("Download finished game", () => downloadGame(state));
  const leave = item("Leave the online game", () => state.ask("Leave"));
  const link = item("Invite a spectator…", () => openLink(dialog, state.latest?.link ?? ""));
  const mail = item("Email me my turns…", () => openMail(dialog, state));
  const games = item("Your games", () => (location.hash = ""));
  const review = item("Review this game", openReview);
  const career = item("Your career…", () => openCareer(dialog, state));
  const sound = item("Sounds", () => state.choose(sounds.toggle), "menuitemcheckbox");
  const needKernel = [
    ...soloOnly,
    review,
    career,
    link,
    mail,
    games,
    record,
    leave,
    ...switches.map(({ node }) => node),
  ];
  const screen = button(icon("M2 6V2h4m4 0h4v4m0 4v4h-4m-4 0H2v-4"), toggleScreen, {
    class: "rw-menu-button",
    "aria-label": "Full screen",
    title: "Full screen",
    hidden: !document.fullscreenEnabled,
  });
  const help = item(
    "How to play",
    () => state.frame && openHelp(dialog, state.frame, state.room?.timer),
  );
  const resign = item("Resign…", () => openResign(dialog, state));
  const items = [...needKernel, sound, help, resign];
  const list = html("div", { class: "rw-menu", role: "menu", hidden: true }, ...items);
  const el = div("rw-menu-anchor", screen, opener, list);
  const enabled = () => items.filter((node) => !node.disabled && !node.hidden);

  /** Also while it is open: the kernel may only just have answered. */
  function show() {
    const isLive = state.frame !== null && state.health !== "dead";
    for (const node of needKernel) node.disabled = !isLive;
    help.disabled = !state.frame;
    resign.disabled = !isLive || !state.isPlaying || state.isOut;
    const { room, model, isClub } = state;
    for (const node of soloOnly) node.hidden = Boolean(room);
    mail.hidden = !room || room.me === null;
    games.hidden = !model.get("_guest");
    link.hidden = !state.latest?.link;
    record.hidden = !room?.has_record;
    leave.hidden = !room || Boolean(model.get("_guest"));
    for (const { trait, node } of switches) {
      const isUnused =
        trait === "always_defend_most" ? state.latest?.screen || (room && !isClub) : room;
      const hidden = Boolean(isUnused);
      set(node, { "aria-checked": String(model.get(trait)), hidden });
    }
    set(sound, { "aria-checked": String(sounds.isOn) });
    review.hidden = !state.canReview;
    setText(review, state.isPlaying ? "Back to the review" : "Review this game");
    career.hidden = Boolean(model.get("_guest"));
    if (model.get("_is_puzzle")) for (const node of [...needKernel, resign]) node.hidden = true;
  }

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
  return { el, show };
}
