// The entry point of RiskTable and Puzzles: puts the page together and draws the state on it.

/** @import { BoardDisplay, Position, RiskFrame } from "./messages.js" */
/** @import { RenderContext } from "./types.js" */
import { createBoard } from "./board/board.js";
import { fitToWindow } from "./board/fit.js";
import { createPuzzleStrip } from "./coach/puzzle.js";
import { createReviewPage } from "./coach/review_page.js";
import { colorsOf, paint } from "./components/colors.js";
import { createDialog } from "./components/dialog.js";
import { rollInWords } from "./components/dice.js";
import { showInPlace } from "./components/in_place.js";
import { createSounds } from "./components/sounds.js";
import { createActions } from "./controls/actions.js";
import { createHint } from "./controls/hint.js";
import { createKeyboard } from "./controls/keyboard.js";
import { createMenu } from "./controls/menu.js";
import { openNewGame } from "./dialogs/new_game.js";
import { openOdds } from "./dialogs/odds.js";
import { downloadGame, invite } from "./dialogs/online.js";
import { openResult } from "./dialogs/results.js";
import { button, div, focusIn, set } from "./lib/dom.js";
import { createRoot } from "./lib/root.js";
import { createChat } from "./lobby/chat.js";
import { createLobby } from "./lobby/lobby.js";
import { createAnnouncer } from "./panels/announcer.js";
import { createCards } from "./panels/cards.js";
import { createChances } from "./panels/chances.js";
import { createClock } from "./panels/clock.js";
import { createCover } from "./panels/cover.js";
import { createGoal } from "./panels/goal.js";
import { createHeader } from "./panels/header.js";
import { createLog } from "./panels/log.js";
import { createLuck } from "./panels/luck.js";
import { createNotices } from "./panels/notices.js";
import { createScoreboard } from "./panels/scoreboard.js";
import { createTabTitle } from "./panels/tab_title.js";
import { commandsOf } from "./state/commands.js";
import { cardsOf, headerOf, headerWhileOpening, marksOf } from "./state/selectors.js";
import { TableState, isSameBoard } from "./state/table.js";
import { isOver, winners } from "./text/seats.js";
import { keepSavedPictureCurrent } from "./transport/saved_picture.js";

/** @param {RenderContext} context */
function render(context) {
  const { model, el, signal } = context;
  const { root, drawing } = createRoot("Risk table", signal, draw);
  const page = div("rw-page");
  const state = new TableState(model, signal, {
    onNewGame,
    onFrame,
    onUpdate(update) {
      chat.add(update);
      showTurnInTab(update);
    },
    onChange: drawing.request,
  });
  const dialog = createDialog(root, page);
  const isRunning = () => {
    const { frame, isPlaying, room, isCutOff } = state;
    return frame !== null && !isOver(frame.position) && (isPlaying || !!room) && !isCutOff;
  };
  const clock = createClock(signal, isRunning, () => state.secondsLeft);
  const showTurnInTab = createTabTitle(Boolean(model.get("_guest")), signal);
  const [goal, cover] = [createGoal((names) => board.light(names)), createCover(state)];
  const [review, sounds] = [createReviewPage(root, state, signal), createSounds(signal)];
  const puzzle = model.get("_is_puzzle")
    ? createPuzzleStrip(state, (names) => board.openAt(names))
    : null;
  const menu = createMenu(root, dialog, state, review.open, sounds);
  const [hint, chances] = [createHint(state), createChances()];
  const inviter = button("Invite players", () => invite(dialog, state), {
    class: "rw-button rw-hint-button rw-invite-button",
  });
  const header = createHeader(clock.el, inviter, hint.opener, menu.el);
  const [lobby, chat] = [createLobby(dialog, state), createChat(state)];
  const luck = createLuck(dialog, state);
  const [scoreboard, log, announcer] = [createScoreboard(), createLog(luck.el), createAnnouncer()];
  const actions = createActions(state, () => openOdds(dialog, state));
  const notices = createNotices(state);
  const cards = createCards(
    (index) => state.asks === "reinforce" && state.choose((choices) => choices.toggleCard(index)),
  );
  /** @type {BoardDisplay} */
  let boardData = model.get("_board");
  let board = newBoard();
  const keyboard = createKeyboard(root, state, {
    dialog,
    actions,
    marker: (name) => board.marker(name),
    mapKey: (event) => board.onKey(event),
    ready: cover.ready,
  });
  /** Null until a game's first frame. @type {string | null} */
  let resultShown = null;
  /** Their moves float over the map at the next draw. @type {RiskFrame[]} */
  let toAnimate = [];

  /** At a shared screen. The map's zoom and the spoken text would give the last player away. */
  let [wasCovered, needsNewMap] = [true, false];

  function newBoard() {
    return createBoard(boardData, (name, event) => state.pick(name, event.shiftKey));
  }

  function onNewGame() {
    dialog.close();
    review.close();
    [resultShown, toAnimate] = [null, []];
  }

  function followBoard() {
    const [before, old] = [boardData, board.el];
    boardData = state.board ?? model.get("_board");
    if (isSameBoard(before, boardData) && !needsNewMap) return;
    needsNewMap = false;
    board = newBoard();
    old.replaceWith(board.el);
  }

  /** @type {(frame: RiskFrame, animated: boolean, isFirst: boolean) => void} */
  function onFrame(frame, animated, isFirst) {
    const { position, move, log: lines, seconds, by_human: byHuman, watched } = frame;
    if (state.latest?.screen && watched && !wasCovered) {
      needsNewMap = true;
      announcer.clear();
    }
    wasCovered = watched;
    // A result is announced as it happens, and not again to a page that has been reloaded.
    resultShown ??= resultOf(frame);
    state.isWatching ||= resultShown === "out";
    log.add(lines, isFirst);
    sounds.follow(frame, animated, isFirst);
    if (byHuman || frame.is_live) clock.set(seconds);
    clock.el.hidden = Boolean(puzzle) || (watched && !state.room && !state.latest?.screen);
    if (animated) toAnimate = [...toAnimate.slice(-1), frame]; // a hidden tab saves up no more
    if (isFirst || (state.latest?.screen && !move)) return; // a whole log is no news
    if (move?.roll) announcer.say(rollInWords(move.roll, position));
    for (const [, text] of lines.lines) announcer.say(`${text}.`);
  }

  function draw() {
    const focused = focusIn(root);
    followBoard();
    for (const { move, by_human } of toAnimate.splice(0)) if (move) board.animate(move, !by_human);
    // The trait has the public position before the kernel answers, even while a cell is running.
    /** @type {Position} */
    const position = state.frame?.position ?? (state.board ? {} : model.get("_preview"));
    const hasPosition = "owner" in position;
    const { isInLobby, room, frame } = state;
    const chosen = room?.seats.map((seat) => seat.color);
    paint(root, colorsOf((room ?? position).rules?.teams, chosen));
    notices.show(hasPosition || isInLobby);
    for (const part of [header.el, board.el, footer]) set(part, { hidden: isInLobby });
    set(inviter, { hidden: Boolean(room || puzzle), disabled: !frame || state.isCutOff });
    lobby.show();
    cover.show();
    if (isInLobby) set(goal.el, { hidden: true });
    chat.show();
    menu.show();
    hint.show();
    if (puzzle) puzzle.show();
    else luck.show();
    header.showProgress(state.isCutOff ? null : state.latest?.compiling);
    set(root, {
      "data-asks": state.asks,
      "data-number": state.frame?.number,
      "data-health": state.health,
      "data-lobby": isInLobby,
      "data-blank": !Object.keys(boardData.artwork.territories).length,
    });
    if (hasPosition && !isInLobby) drawPosition(position);
    else header.show(headerWhileOpening(state));
    log.scroll();
    keyboard.guideFocus(focused);
    showResult();
  }

  /** @param {Position} position */
  function drawPosition(position) {
    const heading = headerOf(state, position);
    header.show(heading);
    const isAsked = state.asks || state.feedback || state.nextPlayer !== null;
    announcer.instruct(isAsked ? heading.instruction : "");
    board.show(position, marksOf(state), state.hint.plan);
    // The kernel may be ahead of the moves on show, and its figures would give the ending away.
    if (!model.get("show_chances") || state.room) chances.show(null, position);
    else if (state.playback.isIdle)
      chances.show(state.hint.chances ?? state.latest?.chances ?? null, position);
    if (state.asks === "defend" && position.battle)
      board.reveal([position.battle.target, position.battle.source]);
    goal.show(position, state.frame);
    scoreboard.show(position, state.move?.seat ?? position.turn, state.styles);
    const newGame = () => openNewGame(dialog, state);
    const download = () => downloadGame(state);
    const commands = commandsOf(state, position, { newGame, download, review: review.open });
    actions.show(commands, position);
    cards.show(cardsOf(state, position), position, boardData.artwork);
  }

  /** @param {RiskFrame} frame */
  function resultOf({ position, watched }) {
    return isOver(position) ? "over" : state.isOut && !watched ? "out" : "";
  }

  function showResult() {
    const { frame, move } = state;
    if (!frame || move || puzzle) return;
    const result = resultOf(frame);
    // The end of a game that is being watched waits until no other dialog is open.
    if (result === resultShown || (dialog.isOpen && state.isWatching)) return;
    resultShown = result;
    openResult(dialog, state, frame, review.open);
    if (frame.watched || frame.position.stalemate) return;
    announcer.say(
      winners(frame.position).includes(state.me) && !state.hasResigned
        ? "Victory."
        : "You have lost this game.",
    );
  }

  const footer = div("rw-footer", scoreboard.el, actions.el, cards.el, hint.el, log.el);
  const center = div("rw-center", puzzle?.el ?? "", goal.el, notices.el, board.el, cover.el);
  page.append(header.el, center, lobby.el, chances.el, footer, chat.el, chat.bubble);
  root.append(page, dialog.el, announcer.el);
  el.append(root);
  for (const trait of ["speed", "always_defend_most", "show_chances"])
    model.on(`change:${trait}`, drawing.request);
  const drawCountdown = () => state.asks === "defend" && state.room && drawing.request();
  const countdown = setInterval(drawCountdown, 500);
  signal.addEventListener("abort", () => clearInterval(countdown));
  draw();
  showInPlace(context, {
    trait: "_puzzles",
    back: "Leave the puzzles",
    goBack: () => state.ask("HidePuzzles"),
    unavailable: "The puzzles cannot be shown here. Run rw.Puzzles() in a cell.",
  });
  keepSavedPictureCurrent(model);
  fitToWindow(root, signal);
  state.connection.greet();
}

export default { render };
