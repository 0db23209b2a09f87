// The entry point of RiskTable: puts the page together and draws a session on it.

/** @import { BoardData, Frame, Position, RenderContext, Update } from "./types.js" */
import { createBoard } from "./board/board.js";
import { paint } from "./lib/colors.js";
import { button, focusIn, html, set, widgetRoot } from "./lib/dom.js";
import { fitToWindow } from "./lib/fit.js";
import { isOver } from "./lib/seats.js";
import { createCompany } from "./lobby/chat.js";
import { invite } from "./dialogs/online.js";
import { createLobby } from "./lobby/lobby.js";
import { createCards } from "./panels/cards.js";
import { createChances } from "./panels/chances.js";
import { rollInWords } from "./panels/dice.js";
import { createHeader } from "./panels/header.js";
import { createLog } from "./panels/log.js";
import { createScoreboard } from "./panels/scoreboard.js";
import { createActions } from "./controls/actions.js";
import { createAnnouncer } from "./panels/announcer.js";
import { createClock } from "./panels/clock.js";
import { createDialog } from "./lib/dialog.js";
import { openNewGame, openResult } from "./dialogs/games.js";
import { createHint } from "./controls/hint.js";
import { createKeyboard } from "./controls/keyboard.js";
import { createLuck } from "./panels/luck.js";
import { createMenu } from "./controls/menu.js";
import { createNotices } from "./panels/notices.js";
import { openOdds } from "./dialogs/odds.js";
import { offerOf } from "./state/commands.js";
import { cardsOf, headerOf, headerWhileOpening, marksOf } from "./state/selectors.js";
import { keepStillCurrent } from "./transport/saved_picture.js";
import { Session } from "./state/table.js";

/** @param {RenderContext} context */
function render({ model, el, signal }) {
  const root = widgetRoot("Risk table");
  const page = html("div", { class: "rw-page" });
  const session = new Session(model, signal, { reset, showFrame, hear, render: draw });
  const dialog = createDialog(root, page);
  const clock = createClock(
    signal,
    () =>
      session.frame !== null &&
      !isOver(session.frame.position) &&
      (!session.isOut || !!session.room) &&
      !session.isCutOff,
  );
  const menu = createMenu(root, dialog, session);
  const [hint, chances] = [createHint(session), createChances()];
  const inviter = button("Invite players", () => invite(dialog, session), {
    class: "rw-button rw-hint-button rw-invite-button",
  });
  const header = createHeader(clock.el, inviter, hint.opener, menu.el);
  const [lobby, company] = [createLobby(dialog, session), createCompany(session)];
  const luck = createLuck(dialog, session);
  const [scoreboard, log, announcer] = [createScoreboard(), createLog(luck.el), createAnnouncer()];
  const actions = createActions(session, () => openOdds(dialog, session));
  const notices = createNotices(session);
  const cards = createCards(
    (index) =>
      session.asks === "reinforce" && session.choose((choices) => choices.toggleCard(index)),
  );
  /** @type {BoardData} */
  let boardData = model.get("_board");
  let board = newBoard();
  const keyboard = createKeyboard(root, session, {
    dialog,
    actions,
    askHint: hint.ask,
    marker: (name) => board.marker(name),
  });
  /** Null until a game's first frame. @type {string | null} */
  let resultShown = null;

  function newBoard() {
    return createBoard(boardData, (name, event) => session.pick(name, event.shiftKey));
  }

  /** @param {BoardData} data */
  function reset(data) {
    dialog.close();
    hint.clear();
    resultShown = null;
    if (JSON.stringify(data) === JSON.stringify(boardData)) return;
    const old = board.el;
    boardData = data;
    board = newBoard();
    old.replaceWith(board.el);
  }

  /** @param {Update} update */
  function hear({ room, chat, board }) {
    paint(
      root,
      room?.seats.map((seat) => seat.color),
    );
    company.hear(chat ?? [], Boolean(board));
  }

  /** @type {(frame: Frame, animated: boolean, afresh: boolean) => void} */
  function showFrame(frame, animated, afresh) {
    const { position, move, log: lines, seconds, by_human: byHuman, watched } = frame;
    // A result is announced as it happens, and not again to a page that has been reloaded.
    resultShown ??= resultOf(frame);
    session.isWatching ||= resultShown === "out";
    log.show(lines, afresh);
    hint.follow(frame);
    if (byHuman || frame.is_live) clock.set(seconds);
    clock.el.hidden = watched && !session.room;
    if (move && animated) board.animate(move, !byHuman);
    if (afresh) return;
    if (move?.roll) announcer.say(rollInWords(move.roll, position));
    for (const [, text] of lines.lines) announcer.say(`${text}.`);
  }

  function draw() {
    const focused = focusIn(root);
    // The trait has the public position before the kernel answers, even while a cell is running.
    /** @type {Position} */
    const position = session.frame?.position ?? model.get("_preview");
    const hasPosition = "owner" in position;
    const { isInLobby, room, frame } = session;
    notices.show(hasPosition || isInLobby);
    for (const part of [header.el, board.el, footer]) set(part, { hidden: isInLobby });
    set(inviter, { hidden: Boolean(room), disabled: !frame || session.isCutOff });
    lobby.show();
    company.show();
    menu.show();
    hint.show();
    luck.show();
    header.showProgress(session.isCutOff ? null : session.latest?.compiling);
    set(root, {
      "data-asks": session.asks,
      "data-number": session.frame?.number,
      "data-health": session.health,
      "data-lobby": isInLobby,
    });
    if (hasPosition) drawPosition(position);
    else header.show(headerWhileOpening(session));
    keyboard.guideFocus(focused);
    showResult();
  }

  /** @param {Position} position */
  function drawPosition(position) {
    const heading = headerOf(session, position);
    header.show(heading);
    announcer.instruct(session.asks || session.remark ? heading.instruction : "");
    board.show(position, marksOf(session), hint.sketch);
    // The kernel may be ahead of the moves on show, and its figures would give the ending away.
    if (!model.get("show_chances") || session.room) chances.show(null, position);
    else if (session.playback.isIdle)
      chances.show(hint.chances ?? session.latest?.chances ?? null, position);
    if (session.asks === "defend" && position.battle) board.reveal(position.battle.target);
    scoreboard.show(position, session.move?.seat ?? position.turn);
    actions.show(
      offerOf(session, position, () => openNewGame(dialog, session)),
      position,
    );
    cards.show(cardsOf(session, position), position, boardData.artwork);
  }

  /** @param {Frame} frame */
  function resultOf({ position, watched }) {
    return isOver(position) ? "over" : session.isOut && !watched ? "out" : "";
  }

  function showResult() {
    const { frame, isOut, move } = session;
    if (!frame || move) return;
    const { winner } = frame.position;
    const result = resultOf(frame);
    // The end of a game that is being watched waits until no other dialog is open.
    if (result === resultShown || (dialog.isOpen && session.isWatching)) return;
    resultShown = result;
    openResult(dialog, session, frame);
    if (frame.watched || frame.position.stalemate) return;
    announcer.say(winner === session.me && !isOut ? "Victory." : "You have lost this game.");
  }

  const footer = html(
    "div",
    { class: "rw-footer" },
    scoreboard.el,
    actions.el,
    cards.el,
    hint.el,
    log.el,
  );
  const center = html("div", { class: "rw-center" }, notices.el, board.el);
  page.append(header.el, center, lobby.el, chances.el, footer, company.el, company.bubble);
  root.append(page, dialog.el, announcer.el);
  el.append(root);
  for (const trait of ["speed", "always_defend_most", "show_chances"])
    model.on(`change:${trait}`, draw);
  const countdown = setInterval(() => session.asks === "defend" && session.room && draw(), 500);
  signal.addEventListener("abort", () => clearInterval(countdown));
  draw();
  keepStillCurrent(model);
  fitToWindow(root, signal);
  session.link.greet();
}

export default { render };
