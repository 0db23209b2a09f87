// The menu of a campaign's table, and its dialog for a new game.

/** @import { Shell } from "../widget_shell.js" */
/** @import { CampaignState } from "./state.js" */
import { seatLabel } from "../components/badges.js";
import { errorLine } from "../components/dialog.js";
import { createDropdown } from "../components/dropdown.js";
import { plainChoices, segments } from "../components/segments.js";
import { openLoad, openSaveAs } from "../dialogs/files.js";
import { openManual } from "../dialogs/help.js";
import { button, checkbox, div, download, html, set, setText } from "../lib/dom.js";
import { KEYS, RULES } from "./guidance.js";
import { openStandingOrders } from "./standing_orders.js";

const SPEEDS = ["slow", "normal", "fast", "instant"];

/** @type {(shell: Shell, state: CampaignState) => void} */
function openNewGame({ dialog, request }, { position, latest, board }) {
  const expansion = checkbox("With the expansion: Troopers, Cavalry and Artillery", "rw-check");
  const players = position.powers.map((_, seat) =>
    latest.seats?.[seat].player === "bot" ? "bot" : "person",
  );
  const rows = position.powers.map(({ name, team }, seat) => {
    const choice = segments(`Who plays ${name}`, (player) => (players[seat] = player));
    choice.show(plainChoices("person", "bot"), players[seat]);
    return div("rw-headline", seatLabel(seat, `${name} (${team})`), choice.el);
  });
  const error = errorLine();
  expansion.input.checked = Boolean(board?.expansion);

  function start() {
    const bots = position.powers
      .filter((_, seat) => players[seat] === "bot")
      .map(({ name }) => name);
    request("StartCampaign", { expansion: expansion.input.checked, bots }).then(
      dialog.close,
      error.show,
    );
  }

  dialog.open({
    title: "New game",
    body: [
      ...rows,
      expansion.el,
      html("small", {}, "The game on the table stays under Load game."),
      error.el,
    ],
    buttons: [button("Cancel", dialog.close), button("Start", start, { "data-slot": "main" })],
  });
}

/** @param {Shell} shell @param {CampaignState} state @param {{open: () => void, invite: () => unknown}} players @param {boolean} isGuest */
export function createMenu(shell, state, players, isGuest) {
  const { dialog, request, model } = shell;
  const { el, item, list } = createDropdown(shell.root);
  const fileName = () =>
    `campaign-${new Date().toLocaleDateString("sv")}-round-${state.position.round}`;
  const openHelp = () => openManual(dialog, RULES, KEYS);

  function save() {
    const onSaved = (/** @type {string} */ file) =>
      dialog.open({ title: "Saved", body: [html("p", {}, `The game is in ${file}.`)] });
    openSaveAs(dialog, "Save game", fileName(), (fields) => request("Save", fields), onSaved);
  }

  function load() {
    /** @type {typeof request} */
    const closing = (type, ...rest) =>
      request(type, ...rest).then((result) => (type === "ListSaves" ? result : dialog.close()));
    openLoad(
      dialog,
      /** @type {any} */ ({ connection: { request: closing }, latest: state.latest }),
    );
  }

  function fetchCopy() {
    const name = `${fileName()}.json`;
    request("Download").then(
      (text) => download(name, "application/json", text),
      (error) => shell.showRefusal(error.message),
    );
  }

  const speed = item("", () =>
    shell.change({ speed: SPEEDS[(SPEEDS.indexOf(model.get("speed")) + 1) % SPEEDS.length] }),
  );
  const solo = [
    item("New game…", () => openNewGame(shell, state)),
    item("Invite players", players.invite),
    item("Save game…", save),
    item("Load game…", load),
    speed,
  ];
  const orders = item("Standing orders…", () => openStandingOrders(shell, state));
  const leave = item("Leave the online game", () => shell.ask("Leave"));
  list.append(
    ...solo,
    item("Players…", players.open),
    orders,
    item("Download the game", fetchCopy),
    leave,
    item("How to play", openHelp),
  );

  return {
    el,
    openHelp,
    openNewGame: () => openNewGame(shell, state),
    show() {
      const { room, seats = [] } = state.latest;
      for (const node of solo) set(node, { hidden: Boolean(room) });
      setText(speed, `Bots’ speed: ${model.get("speed")}`);
      set(orders, { hidden: !seats.some(({ player }) => player === "me") });
      set(leave, { hidden: !room || isGuest });
    },
  };
}
