// The entry point of BattleBoard.

/** @import { RenderContext } from "./types.js" */
/** @import { Shown } from "./battle_board/types.js" */
import { createFight } from "./battle_board/fight.js";
import { createOrders } from "./battle_board/orders.js";
import { createSetup } from "./battle_board/setup.js";
import { paint } from "./components/colors.js";
import { segments } from "./components/segments.js";
import { button, div, focusIn, html, set, setText } from "./lib/dom.js";
import { createShell } from "./widget_shell.js";

const PAUSE = 900; // milliseconds before a step that needs no person
const PLAYERS = [
  { value: "defender", label: "Attacker" },
  { value: "attacker", label: "Defender" },
  { value: "nobody", label: "Both" },
];

/** @param {RenderContext} context */
function render(context) {
  const shell = createShell(context, "Battle board", draw);
  const { root, model } = shell;
  const tabs = segments("Battle or scenario", (name) => shell.change({ scenario: name || null }));
  const players = segments("You play", (bot) => shell.change({ bot }));
  const say = html("span", { role: "status" });
  const again = button(
    "Start again",
    () => shell.confirm("Start again", model.get("_shown").at_stake, () => shell.ask("Restart")),
    { class: "rw-again" },
  );
  const brief = div("rw-brief", say, again);
  const pages = { setup: createSetup(shell), map: createOrders(shell), fight: createFight(shell) };
  const title = div("rw-turn", "Battle board");
  const corner = div("rw-corner", "You play", players.el);
  shell.body.append(
    div("rw-header rw-tabs", title, tabs.el, corner),
    brief,
    ...Object.values(pages).map((page) => page.el),
  );
  let [timer, timed, stalled] = [0, -1, -1];
  root.classList.add("rw-arms");
  model.on("change:scenario", shell.dismiss);
  shell.signal.addEventListener("abort", () => clearTimeout(timer));

  /** @param {number} at */
  async function advance(at) {
    if (await shell.ask("Command", { at, name: "advance" })) return;
    // A step that failed would fail again, so it waits for a person.
    clearTimeout(timer);
    stalled = model.get("_shown").number;
    shell.drawing.request();
  }

  function scheduleAdvance() {
    const { number, is_automatic: isAutomatic } = model.get("_shown");
    if (timed === number) return;
    timed = number;
    clearTimeout(timer);
    if (isAutomatic) timer = setTimeout(() => advance(number), PAUSE);
  }

  /** @param {Shown<any>} told */
  function draw(told) {
    const shown = { ...told, is_stalled: told.is_automatic && told.number === stalled };
    const scenarios = shown.scenarios.map((name) => ({ value: name, label: name }));
    const leaving = Object.entries(pages).some(
      ([view, page]) => view !== shown.view && focusIn(page.el),
    );
    tabs.show([{ value: "", label: "Any battle" }, ...scenarios], model.get("scenario") ?? "");
    players.show(PLAYERS, model.get("bot"));
    paint(root, Object.values(shown.colors));
    set(root, {
      "data-view": shown.view,
      "data-number": shown.number,
      "data-step": shown.page.step,
    });
    for (const [view, page] of Object.entries(pages)) set(page.el, { hidden: view !== shown.view });
    setText(say, pages[shown.view].show(shown));
    set(brief, { hidden: shown.view === "setup" });
    set(again, { hidden: shown.view === "map" && !shown.page.log.length });
    if (leaving) pages[shown.view].focus();
  }

  model.on("change:_shown", scheduleAdvance);
  scheduleAdvance();
  shell.drawing.flush();
}

export default { render };
