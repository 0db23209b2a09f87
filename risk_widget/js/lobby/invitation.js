// The host's side of a lobby: the link, who can reach it, and a club game's letters.

/** @import { Invitation, LetterDisplay, RoomDisplay } from "../messages.js" */
import { button, checkbox, div, download, html, redraw, set, setText, svg } from "../lib/dom.js";

const QUIET_ZONE = 4; // modules

/** @param {string[]} rows */
export function qrCode(rows) {
  const size = rows.length + 2 * QUIET_ZONE;
  const squares = rows.flatMap((row, y) =>
    [...row].map((bit, x) => (bit === "1" ? `M${x + QUIET_ZONE} ${y + QUIET_ZONE}h1v1h-1z` : "")),
  );
  const attributes = { viewBox: `0 0 ${size} ${size}`, role: "img", "aria-label": "QR code" };
  return svg("svg", attributes, svg("path", { d: squares.join("") }));
}

/**
 * @param {string} label
 * @param {() => string} text
 */
export function copyButton(label, text) {
  const node = button(label, async () => {
    try {
      await navigator.clipboard.writeText(text());
      setText(node, "Copied");
      setTimeout(() => setText(node, label), 2000);
    } catch {
      prompt("Copy this link:", text()); // a page that is not served over TLS has no clipboard
    }
  });
  return node;
}

/** @param {LetterDisplay} letter */
export function letterRow({ address, sent, problem, link, draft }) {
  const save = () => download(`${address}.eml`, "message/rfc822", draft);
  return html(
    "li",
    {},
    html("span", {}, address, html("small", {}, sent ? "Sent" : (problem ?? "Not sent yet"))),
    button("Save draft", save, { "aria-label": `Save draft for ${address}`, hidden: sent }),
    ...(link ? [copyButton("Copy link", () => link)] : []),
  );
}

/** @param {(...request: Parameters<import("../types.js").Ask>) => void} ask */
export function createInvitation(ask) {
  const link = html("input", { type: "text", readonly: true, "aria-label": "Invite link" });
  link.addEventListener("focus", () => link.select());
  const [code, reach] = [div("rw-qr"), html("p", { class: "rw-reach" })];
  const share = checkbox("Open to my local network", "rw-check", (network) =>
    ask("AllowNetwork", { network }),
  );
  const [title, letters] = [div("rw-heading"), html("ol", { class: "rw-rows" })];
  const send = button("", () => ask("SendLetters"));
  const byHand = html(
    "p",
    { class: "rw-reach" },
    "No mail server is set up. Open each draft in your mail program, or send its link yourself.",
  );
  let ownLink = "";
  const own = copyButton("Copy my own seat's link", () => ownLink);
  const copy = copyButton("Copy link", () => link.value);
  const words = html("div", {}, reach, share.el, own);
  const el = html(
    "section",
    { class: "rw-invitation" },
    letters,
    send,
    byHand,
    title,
    div("rw-entry", link, copy),
    div("rw-sharing", code, words),
  );
  return {
    el,
    /** @type {(invitation: Invitation | null | undefined, room: Pick<RoomDisplay, "starts_at" | "network">) => void} */
    show(invitation, room) {
      set(el, { hidden: !invitation });
      if (!invitation) return;
      const isClub = room.starts_at !== null;
      setText(title, isClub ? "Link for spectators" : "Send this link to your friends");
      if (link.value !== invitation.link) link.value = invitation.link;
      ownLink = invitation.own_link;
      set(code, { hidden: isClub });
      redraw(code, invitation.qr, () => [qrCode(invitation.qr)]);
      setText(reach, isClub ? `For players too: ${invitation.reach}` : invitation.reach);
      set(share.el, { hidden: !invitation.can_share });
      const hasSent = invitation.letters.some(({ sent }) => sent);
      setText(send, hasSent ? "Send the letters again" : "Send the letters");
      set(send, { hidden: !invitation.can_send });
      set(byHand, { hidden: !isClub || invitation.can_send });
      share.input.checked = room.network;
      const shows = invitation.letters.map(({ link, sent, problem }) => [link, sent, problem]);
      redraw(letters, shows, () => invitation.letters.map(letterRow));
    },
  };
}
