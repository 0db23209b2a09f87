// The menu at the end of the header.

/** @import { Dialog } from "../components/dialog.js" */
/** @import { TableState } from "../state/table.js" */
import { openCareer } from "../coach/career.js";
import { createDropdown } from "../components/dropdown.js";
import { openLoad, openSave } from "../dialogs/files.js";
import { openHelp } from "../dialogs/help.js";
import { openMail } from "../dialogs/mail.js";
import { openNewGame } from "../dialogs/new_game.js";
import { downloadGame, invite, openLink, openSchedule } from "../dialogs/online.js";
import { openResign } from "../dialogs/results.js";
import { set, setText } from "../lib/dom.js";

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
  const { el, item, list } = createDropdown(root);
  const switches = Object.entries(SWITCHES).map(([trait, label]) => {
    const toggle = () => state.setOption(trait, !state.model.get(trait));
    return { trait, node: item(label, toggle, "menuitemcheckbox") };
  });
  const soloOnly = [
    item("New game…", () => openNewGame(dialog, state)),
    item("Open a map…", () => openNewGame(dialog, state).chooseFiles()),
    item("Invite players", () => invite(dialog, state)),
    item("Schedule a club game…", () => openSchedule(dialog, state)),
    item("Save game…", () => openSave(dialog, state)),
    item("Load game…", () => openLoad(dialog, state)),
    item("Puzzles", () => state.ask("ShowPuzzles")),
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
  const help = item(
    "How to play",
    () => state.frame && openHelp(dialog, state.frame, state.room?.timer),
  );
  const resign = item("Resign…", () => openResign(dialog, state));
  list.append(...needKernel, sound, help, resign);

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

  return { el, show };
}
