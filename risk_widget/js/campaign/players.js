// The dialog of who plays which power, with the link by which others join.

/** @import { CampaignSeat, PowerDisplay } from "../messages.js" */
/** @import { Shell } from "../widget_shell.js" */
/** @import { CampaignState } from "./state.js" */
import { badge } from "../components/badges.js";
import { errorLine, labeled } from "../components/dialog.js";
import { button, div, html, redraw, set } from "../lib/dom.js";
import { recall, remember } from "../lib/memory.js";
import { copyButton, createInvitation } from "../lobby/invitation.js";

const LONGEST_NAME = 24;
const NO_LETTERS = { letters: [], can_send: false };

/** @type {(seat: CampaignSeat, isOnline: boolean) => string} */
function holder({ player, name, is_present: isPresent }, isOnline) {
  if (player === "me") return isOnline ? `You, as ${name}` : "At this screen";
  return player === "other"
    ? `${name}${isPresent ? "" : " (away)"}`
    : player === "bot"
      ? "Bot"
      : "Open";
}

/** @param {Shell} shell @param {CampaignState} state @param {boolean} isGuest */
export function createPlayers({ dialog, request, ask, model }, state, isGuest) {
  const [rows, error] = [html("ol", { class: "rw-rows" }), errorLine()];
  const name = html("input", { type: "text", maxlength: LONGEST_NAME, autocomplete: "nickname" });
  const naming = labeled("Your name", name);
  const invitation = createInvitation((...asked) => void request(...asked).catch(error.show));
  const note = html(
    "small",
    {},
    "The server keeps the game, so it can go on over days. Under Standing orders, in the menu, you can say how to defend while you are away.",
  );
  const link = copyButton("Copy a link to my own seats", () => model.get("_own_link"));
  let hasOffered = false;

  /** @type {(power: PowerDisplay["name"], player: "me" | "bot" | "open") => void} */
  function seat(power, player) {
    if (name.value.trim()) remember("name", name.value);
    error.el.replaceChildren();
    request("SetSeat", { power, player, name: name.value }).catch(error.show);
  }

  name.addEventListener("change", () => {
    const own = state.position.powers.find((power) => state.plays(power.name));
    if (own) seat(own.name, "me");
  });

  /** @type {(each: CampaignSeat, index: number) => HTMLElement} */
  function row(each, index) {
    const { name: power, team } = state.position.powers[index];
    const { room, seats = [] } = state.latest;
    const mayGive = !room || room.is_host || seats.some(({ player }) => player === "me");
    /** @type {["me" | "bot" | "open", string, boolean][]} */
    const choices = [
      ["me", "Play", true],
      ["bot", "Give to a bot", mayGive],
      ["open", "Leave open", mayGive && Boolean(room)],
    ];
    const buttons = choices
      .filter(([player, , isOffered]) => isOffered && each.may_change && player !== each.player)
      .map(([player, label]) =>
        button(label, () => seat(power, player), { "aria-label": `${label}: ${power}` }),
      );
    const words = html(
      "span",
      {},
      html("b", {}, power),
      html("small", {}, `${team} · ${holder(each, Boolean(room))}`),
    );
    return html("li", {}, badge(index), words, div("rw-buttons", ...buttons));
  }

  function open() {
    name.value =
      state.latest.seats?.find(({ player }) => player === "me")?.name || (recall("name") ?? "");
    error.el.replaceChildren();
    const done = button("Done", dialog.close, { "data-slot": "main" });
    dialog.open({
      title: "Players",
      kind: "players",
      body: [naming, rows, error.el, invitation.el, note, link],
      buttons: [done],
    });
  }

  return {
    open,
    invite: async () => (await ask("Invite")) && open(),
    show() {
      const { seats = [], room, invitation: given } = state.latest;
      for (const node of [naming, note]) set(node, { hidden: !room });
      set(link, { hidden: !isGuest || !seats.some(({ player }) => player === "me") });
      redraw(rows, [seats, room], () => seats.map(row));
      invitation.show(room && given && { ...given, ...NO_LETTERS }, {
        starts_at: null,
        network: Boolean(room?.network),
      });
      // Someone who has just come by the link picks a power first.
      if (room && !hasOffered && !room.is_host && !seats.some(({ player }) => player === "me"))
        open();
      hasOffered = Boolean(room);
    },
  };
}
