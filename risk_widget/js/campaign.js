// The entry point of CampaignTable.

/** @import { RenderContext } from "./types.js" */
import { createBattleBoard } from "./campaign/battle_board.js";
import { createBattles } from "./campaign/battles.js";
import { guidance, stepsOf, turnTitle } from "./campaign/guidance.js";
import { watchKeys } from "./campaign/keyboard.js";
import { createMap } from "./campaign/map.js";
import { createMenu } from "./campaign/menu.js";
import { createMoves } from "./campaign/moves.js";
import { createNews } from "./campaign/news.js";
import { createOrders } from "./campaign/orders.js";
import { createPlacement } from "./campaign/placement.js";
import { createPlayers } from "./campaign/players.js";
import { createPowers } from "./campaign/powers.js";
import { createPurchase } from "./campaign/purchase.js";
import { CampaignState } from "./campaign/state.js";
import { createCommands, createLines } from "./battle_board/parts.js";
import { paint } from "./components/colors.js";
import { button, div, focusIn, html, set, setText } from "./lib/dom.js";
import { createHeader } from "./panels/header.js";
import { createNotices } from "./panels/notices.js";
import { createShell } from "./widget_shell.js";

/** @param {RenderContext} context */
function render(context) {
  const shell = createShell(context, "Axis & Allies table", draw, (update) =>
    state.receive(update),
  );
  const { root, body, dialog } = shell;
  const state = new CampaignState(shell, shell.drawing.request);
  const isGuest = Boolean(context.model.get("_guest"));
  const players = createPlayers(shell, state, isGuest);
  const menu = createMenu(shell, state, players, isGuest);
  const invite = button("", () => (state.latest.room ? players.open() : players.invite()));
  const header = createHeader(invite, menu.el);
  const notices = createNotices(
    /** @type {any} */ ({
      ask: shell.ask,
      showFeedback() {},
      get latest() {
        return { ...state.latest, room: undefined };
      },
    }),
  );
  const purchase = createPurchase(state);
  const [moves, placement] = [createMoves(state), createPlacement(state)];
  const [battles, fight] = [createBattles(state), createBattleBoard(shell, state)];
  const orders = createOrders(state);
  const news = createNews(state, { help: menu.openHelp, reveal: (place) => map?.reveal(place) });
  const [powers, log, commands] = [createPowers(), createLines("Log"), createCommands()];
  const say = html("p", { class: "rw-instruction", role: "status" });
  const tasks = div("rw-tasks", say, purchase.el, moves.el, placement.el, battles.el, orders.el);
  const side = div("rw-command-panel", tasks, commands.el, log.el);
  const theater = div("rw-theater", side);
  /** @type {ReturnType<typeof createMap> | undefined} */
  let map;
  /** @type {import("./battle_board/parts.js").Command[]} */
  let offered = [];

  root.classList.add("rw-arms", "rw-campaign");
  body.append(header.el, notices.el, theater, fight.el, powers.el);
  set(theater, { hidden: true });
  watchKeys(shell, state, {
    map: () => (state.fight ? undefined : map),
    pressMain() {
      if (state.fight) fight.pressMain();
      else if (state.prompt && !offered[0].disabled) offered[0].run();
    },
    help: menu.openHelp,
  });

  function commandsNow() {
    const { prompt, position } = state;
    if (position.winner && !isGuest) return [{ label: "New game…", run: menu.openNewGame }];
    if (!prompt) return [];
    const panel = { research: purchase, purchase, combat: battles, placement }[
      String(position.phase)
    ];
    const undo = {
      label: "Undo",
      run: () => state.undo(),
      slot: "undo",
      disabled: !prompt.can_undo,
    };
    return [...(panel ?? moves).commands(), undo];
  }

  function draw() {
    const { board, frame } = state;
    notices.show(Boolean(frame));
    if (!board || !frame) return header.show(WAITING);
    const { position } = frame;
    if (!map) theater.prepend((map = createMap(board, state, news.el)).el);
    paint(root, Object.values(board.colors));
    set(root, {
      "data-phase": position.phase,
      "data-number": frame.number,
      "data-power": position.powers[position.power].name,
      "data-acting": Boolean(state.prompt),
    });
    header.show({
      ...turnTitle(state),
      phase: stepsOf(position),
      instruction: state.fight ? `The battle for ${state.fight.territory}` : "",
      round: state.fight ? null : position.round, // a battle has rounds of its own
    });
    setText(invite, state.latest.room ? "Players" : "Invite players");
    const [hadMapFocus, hadFightFocus] = [focusIn(theater), focusIn(fight.el)];
    set(theater, { hidden: Boolean(state.fight) });
    fight.show();
    setText(say, guidance(state));
    for (const part of [purchase, moves, placement, battles, orders, news, map, menu, players])
      part.show();
    commands.show((offered = commandsNow()));
    powers.show(state);
    log.show(frame.log);
    if (dialog.isOpen) return;
    if (hadMapFocus && state.fight) fight.focus();
    if (hadFightFocus && !state.fight) commands.focus();
  }
}

const WAITING = {
  seat: null,
  title: "Getting ready…",
  tone: null,
  phase: null,
  instruction: "",
  round: null,
};

export default { render };
