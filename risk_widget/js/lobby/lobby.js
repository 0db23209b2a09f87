// The room before its game: who has come, your name and color, and the host's buttons.

/** @import { LetterDisplay, Requests, RoomDisplay, RoomSeat } from "../messages.js" */
/** @import { Dialog } from "../components/dialog.js" */
/** @import { TableState } from "../state/table.js" */
import { badge } from "../components/badges.js";
import { COLORS } from "../components/colors.js";
import { askFirst, errorLine } from "../components/dialog.js";
import { button, div, html, icon, redraw, set, setText } from "../lib/dom.js";
import { inBrief } from "../text/rules.js";
import { compiled } from "../text/words.js";
import { spectators } from "./chat.js";
import { createInvitation, letterRow } from "./invitation.js";
import { createLobbyMap } from "./map.js";
import { createLobbyMode } from "./mode.js";

const HOST = 0;

/** @param {RoomDisplay} room */
function summary({ rules, seats, starts_at: startsAt }) {
  const parts = [`${seats.length} seats`, ...inBrief(rules, seats.length)];
  const format = new Intl.DateTimeFormat(undefined, { dateStyle: "full", timeStyle: "short" });
  return [...(startsAt === null ? [] : [format.format(1000 * startsAt)]), ...parts].join(" · ");
}

/** @param {RoomDisplay} room */
function instruction(room) {
  const { me, seats, starts_at: startsAt } = room;
  if (room.is_starting)
    return `The game starts in a moment. The server's rules for large maps are ${compiled(room.compiling?.share ?? 1)}.`;
  const hasHostLeft = !seats[HOST].is_present && me !== HOST;
  if (me === null && room.is_removed)
    return "The host has removed you from your seat. You can still watch.";
  if (me === null && !seats.every((seat) => seat.is_taken))
    return "You are watching. Reload the page to take an open seat.";
  if (me !== null && hasHostLeft && room.guests_may_start)
    return `${seats[HOST].name} is not here, so you can start. A bot keeps the host's seat.`;
  if (me !== null && hasHostLeft && startsAt === null)
    return `${seats[HOST].name} has left the lobby. After two minutes you can start without them.`;
  if (me === null) return "Every seat is taken, so you are watching.";
  if (!seats[me].color && startsAt !== null)
    return "Pick a color when you are ready to play. The game starts once everyone has one, even if that is early.";
  if (!seats[me].color && !room.rules.teams) return "Give your name, and pick a color.";
  if (startsAt !== null) return "The game starts when everyone is here, or when the host says.";
  return me === HOST
    ? "Start when your friends are here. Open seats become bots."
    : `Waiting for ${seats[HOST].name} to start the game.`;
}

/** @type {(seat: RoomSeat, room: RoomDisplay) => string} */
function presence(
  { is_taken: isTaken, is_present: isPresent, color },
  { rules, starts_at: startsAt },
) {
  if (!isTaken) return "A bot, unless a friend comes";
  return isPresent
    ? color || (rules.teams && startsAt === null)
      ? "Here"
      : "Picking a color"
    : "Not here";
}

/**
 * @param {Dialog} dialog
 * @param {TableState} state
 */
function openCancel(dialog, state) {
  async function cancel() {
    const answer = state.connection.request("Cancel");
    if (state.model.get("_guest")) return dialog.close(); // the room closes before it can answer
    /** @type {LetterDisplay[]} */
    const letters = await answer;
    await state.connection.request("Leave");
    if (!letters.length) return;
    dialog.open({
      title: "The game is called off",
      body: [
        html("p", {}, "Each player's cancellation takes the game out of their calendar."),
        html("ol", { class: "rw-rows" }, ...letters.map(letterRow)),
      ],
      buttons: [button("Done", dialog.close, { "data-slot": "main" })],
    });
  }
  const [title, text] = ["Call off this game?", "Its links stop working, for everyone."];
  askFirst(dialog, { title, text, no: "Keep it", yes: "Call it off" }, cancel);
}

/**
 * @param {Dialog} dialog
 * @param {TableState} state
 */
export function createLobby(dialog, state) {
  const error = errorLine();
  /** @type {<T extends keyof Requests>(type: T, fields?: Requests[T]) => void} */
  function ask(type, fields) {
    setText(error.el, "");
    state.connection.request(type, fields).catch((problem) => {
      error.show(problem);
      state.showFeedback("");
    });
  }
  const [details, say] = [html("small"), html("p", { role: "status" })];
  const seats = html("ol", { class: "rw-rows", "aria-label": "Seats" });
  const watchers = html("small");
  const name = html("input", { type: "text", maxlength: 24, autocomplete: "nickname" });
  name.addEventListener("change", () => ask("Introduce", { name: name.value }));
  let shownName = "";
  const swatches = COLORS.map((color) =>
    button(icon("m2.5 8.5 3.8 3.8L13.5 4"), () => ask("Introduce", { color }), {
      class: "rw-swatch",
      "aria-label": color,
    }),
  );
  swatches.forEach((node, index) => {
    node.style.background = `var(--${COLORS[index]}-mark)`;
    node.style.color = `var(--${COLORS[index]}-ink)`;
  });
  const palette = html("div", { role: "group", "aria-label": "Your color" }, ...swatches);
  const invitation = createInvitation(ask);
  const [map, mode] = [createLobbyMap(dialog, state), createLobbyMode(dialog, state)];
  const start = button("Start game", () => ask("Start"), { "data-slot": "main" });
  const cancel = button("Call it off…", () => openCancel(dialog, state), { "data-slot": "end" });
  const leave = button("Leave", () => ask("Leave"), { "data-slot": "end" });
  const you = div("rw-you", html("label", {}, "Your name", name), palette);
  const el = html("div");
  const lobby = div(
    "rw-lobby",
    html("header", {}, html("b", { role: "heading", "aria-level": 2 }, "Lobby"), details),
    html("section", {}, say, you, error.el, seats, watchers, mode.el, map.el),
    invitation.el,
    div("rw-buttons", start, cancel, leave),
  );

  /** @type {(room: RoomDisplay, seat: RoomSeat, number: number) => HTMLElement} */
  function row(room, seat, number) {
    const roles = [
      number === HOST && "host",
      number === room.me && "you",
      seat.is_program && "bot",
      room.rules.teams && `team ${(number % room.rules.teams) + 1}`,
    ];
    const role = roles.filter(Boolean).join(", ");
    const canOpen = room.me === HOST && number !== HOST && seat.is_taken && room.starts_at === null;
    const canSit = room.rules.teams && !seat.is_taken && room.me !== null && room.me !== HOST;
    const open = { class: "rw-link", "aria-label": `Remove ${seat.name}`, hidden: !canOpen };
    return html(
      "li",
      { "data-open": !seat.is_taken },
      badge(number),
      html("span", {}, html("b", {}, seat.name || "Open seat"), role && ` (${role})`),
      html("small", { "data-here": seat.is_present }, presence(seat, room)),
      button("Remove", () => ask("Unseat", { seat: number }), open),
      button("Sit here", () => ask("Sit", { seat: number }), { class: "rw-link", hidden: !canSit }),
    );
  }

  return {
    el,
    show() {
      const { room } = state;
      redraw(el, state.isInLobby, () => (state.isInLobby ? [lobby] : []));
      if (!room || room.started) return;
      const mine = room.me === null ? null : room.seats[room.me];
      setText(details, summary(room));
      setText(say, instruction(room));
      redraw(seats, [room.seats, room.me, room.rules.teams], () =>
        room.seats.map((seat, n) => row(room, seat, n)),
      );
      setText(watchers, spectators(room));
      const myName = mine?.name ?? room.my_name ?? "";
      if (myName !== shownName && !name.matches(":focus")) {
        shownName = name.placeholder = myName;
        name.value = /^(Guest \d|Host|Spectator( \d+)?)$/.test(shownName) ? "" : shownName;
      }
      set(palette, { hidden: !mine || (room.rules.teams && room.starts_at === null) });
      swatches.forEach((node, index) => {
        const holder = room.seats.find((seat) => seat.color === COLORS[index]);
        set(node, {
          "aria-pressed": String(holder === mine),
          "data-taken": Boolean(holder) && holder !== mine,
          title: holder?.name,
        });
      });
      map.show();
      mode.show(room);
      invitation.show(state.latest?.invitation, room);
      const mayStart = room.me === HOST || (mine && room.guests_may_start);
      set(start, { hidden: !mayStart, disabled: state.isCutOff || room.is_starting });
      set(cancel, { hidden: room.me !== HOST, disabled: state.isCutOff });
      set(leave, { hidden: Boolean(state.model.get("_guest")) });
    },
  };
}
