// The chat under an online table, beside a list of who is there.

/** @import { ChatMessage, RoomDisplay, RoomSeat, TableUpdate } from "../messages.js" */
/** @import { TableState } from "../state/table.js" */
import { badge } from "../components/badges.js";
import { errorLine } from "../components/dialog.js";
import { button, div, html, redraw, set, setText } from "../lib/dom.js";
import { count } from "../text/words.js";

const MESSAGES_KEPT = 200;
const BUBBLE_TIME = 6000; // milliseconds

/**
 * @param {RoomSeat} seat
 * @param {boolean} isAsked About a rematch.
 */
function statusOf(seat, isAsked) {
  if (seat.wants_rematch) return "wants a rematch";
  if (isAsked && seat.is_present && !seat.is_program) return "has not answered";
  if (seat.has_resigned) return "resigned";
  if (seat.is_away) return "a bot sits in";
  return seat.is_present ? "here" : "not here";
}

/** @param {RoomDisplay} room */
function people(room) {
  const isAsked = room.seats.some((seat) => seat.wants_rematch);
  const rows = room.seats.flatMap((seat, number) => {
    const name = html("span", {}, seat.name, number === room.me ? " (you)" : "");
    const isHere = seat.is_present && !seat.is_away;
    const note = html("small", { "data-here": isHere }, statusOf(seat, isAsked));
    return seat.is_taken ? [html("li", {}, badge(number), name, note)] : [];
  });
  const watchers = spectators(room);
  return watchers ? [...rows, html("li", {}, html("small", {}, watchers))] : rows;
}

/** @param {RoomDisplay} room */
export function spectators({ spectators: names = [] }) {
  return names.length
    ? `${count(names.length, "spectator", "spectators")}: ${names.join(", ")}`
    : "";
}

/** @param {ChatMessage} message */
function line({ seat, name, text }) {
  const words = name ? [html("b", {}, html("bdi", {}, name)), " ", html("bdi", {}, text)] : [text];
  const mark = seat === null ? [] : [badge(seat)];
  return html("li", { "data-news": !name }, ...mark, html("span", {}, ...words));
}

/** @param {TableState} state */
export function createChat(state) {
  const list = html("ol", { class: "rw-people", "aria-label": "Players" });
  const lines = html("ol", { role: "log", tabindex: 0, "aria-label": "Chat" });
  const attributes = { type: "text", maxlength: 500, placeholder: "Say something to the table" };
  const input = html("input", { ...attributes, "aria-label": "Message", enterkeyhint: "send" });
  const error = errorLine();
  // The chat is often below the fold, so a new line shows over the table for a moment.
  const bubble = html("ol", { class: "rw-notice rw-bubble", "aria-hidden": "true", hidden: true });
  let [next, timer] = [0, 0];

  function send() {
    const text = input.value;
    if (!text.trim()) return;
    input.value = "";
    setText(error.el, "");
    state.connection.request("Chat", { text }).catch((problem) => {
      input.value ||= text;
      error.show(problem);
    });
  }

  input.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && !event.isComposing) send();
  });
  // A spectator who comes after the start has seen no lobby to give a name in.
  const name = html("input", {
    type: "text",
    maxlength: 24,
    "aria-label": "Name to watch under",
    class: "rw-alias",
  });
  name.addEventListener("change", () => {
    setText(error.el, "");
    state.connection.request("Introduce", { name: name.value }).catch(error.show);
  });
  const entry = div("rw-entry", name, input, button("Send", send));
  const talk = div("rw-messages", lines, entry, error.el);
  const el = html("div", { class: "rw-chat", hidden: true }, list, talk);
  new ResizeObserver(() => (lines.scrollTop = lines.scrollHeight)).observe(lines);

  return {
    el,
    bubble,
    /** @param {TableUpdate} update */
    add({ chat: messages, board }) {
      const isFirst = Boolean(board);
      if (isFirst) lines.replaceChildren();
      const fresh = (messages ?? []).filter(({ number }) => isFirst || number >= next);
      if (isFirst || fresh.length) next = (fresh.at(-1)?.number ?? -1) + 1;
      if (!fresh.length) return;
      const isAtEnd = lines.scrollHeight - lines.scrollTop - lines.clientHeight < 24;
      lines.append(...fresh.map(line));
      while (lines.childElementCount > MESSAGES_KEPT) lines.firstChild?.remove();
      if (isAtEnd) lines.scrollTop = lines.scrollHeight;
      const last = fresh[fresh.length - 1];
      const isOwn = Boolean(last.name) && last.seat === state.room?.me;
      if (isFirst || !state.room?.started || isOwn) return;
      bubble.replaceChildren(line(last));
      bubble.hidden = false;
      clearTimeout(timer);
      timer = setTimeout(() => (bubble.hidden = true), BUBBLE_TIME);
    },
    show() {
      const { room } = state;
      set(el, { hidden: !room });
      set(list, { hidden: !room?.started });
      const needsName = room?.started && room.me === null;
      set(name, { hidden: !needsName, placeholder: `Your name (${room?.my_name})` });
      if (room) redraw(list, [room.seats, room.me, room.spectators], () => people(room));
    },
  };
}
