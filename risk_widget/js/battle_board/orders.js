// A scenario's page: the attacker gives orders on the map, and then picks the battles to fight.

/** @import { Shell } from "../widget_shell.js" */
/** @import { Command } from "./parts.js" */
/** @import { MapPage, Reach, Shown } from "./types.js" */
import { caption } from "../components/charts.js";
import { button, checkbox, div, focusIn, html, redraw, set, setText } from "../lib/dom.js";
import { unitIcon } from "./icons.js";
import { createMap } from "./map.js";
import { STALLED, createCommands, createLines, drawChances, seatOf, stepper } from "./parts.js";

const STAY_UNLESS_ASKED = ["aa_gun", "transport"];
const HOW_TO_LAND = "To land, pick the troops and then the coast. Transports sail by themselves.";
const NO_BATTLE =
  "These orders lead to no battle, so the turn will end as soon as they are carried out.";

/** @param {Shell} shell */
export function createOrders(shell) {
  const map = createMap(pick);
  const commands = createCommands();
  const log = createLines("Orders and results");
  const [who, say] = [html("b"), html("p", { class: "rw-instruction", role: "status" })];
  const [force, battles] = [div("rw-force"), div("rw-section")];
  const places = div("rw-places");
  const outside = checkbox("Guns fire from next door", "rw-tick", shell.drawing.request);
  outside.input.checked = true;
  /** @type {Shown<MapPage>} */
  let shown;
  /** @type {string | null} */
  let source = null;
  /** @type {Map<string, number>} */
  let chosen = new Map();
  /** @type {Reach} */
  let reach = {};
  let reaching = Promise.resolve();
  let isSending = false;

  const sourceAt = (/** @type {string | null} */ place) =>
    place !== null && !shown.is_automatic && Object.hasOwn(shown.page.sources, place)
      ? shown.page.sources[place]
      : null;

  /** @param {string} place */
  function isInReach(place) {
    const going = Object.entries(reach).filter(([unit]) => chosen.get(unit));
    const key = outside.input.checked ? "outside" : "entering";
    return going.length > 0 && going.every(([, each]) => each[key].includes(place));
  }

  /** @param {string} place */
  async function findReach(place) {
    const answer = await shell.query("Reach", { source: place });
    if (place !== source) return;
    reach = answer ?? {};
    shell.drawing.request();
  }

  /** @param {string | null} place */
  function choose(place) {
    const free = Object.entries(sourceAt(place) ?? {});
    [source, reach] = [place, {}];
    if (place) {
      reaching = findReach(place);
      map.reveal(place);
    }
    chosen = new Map(
      free.map(([unit, number]) => [unit, STAY_UNLESS_ASKED.includes(unit) ? 0 : number]),
    );
    force.replaceChildren(
      ...free.map(([unit, number]) => {
        const control = stepper(`${shown.units[unit].label} to send`, (wanted) => {
          chosen.set(unit, wanted);
          shell.drawing.request();
        });
        control.show(chosen.get(unit) ?? 0, number);
        return html("span", { title: shown.units[unit].label }, unitIcon(unit), control.el);
      }),
      outside.el,
    );
    shell.drawing.request();
  }

  /** @param {string} place */
  async function pick(place) {
    await reaching; // whether a click is an order depends on the reach
    if (isSending) return;
    const { phase, battles: waiting, places: all } = shown.page;
    // From land, a click on the ships is an attempt to board them, which the kernel answers.
    const isBoarding = source !== null && !all[source].is_sea && all[place].is_sea;
    if (phase === "battles" && waiting.some(([name]) => name === place))
      shell.ask("Begin", { at: shown.number, territory: place });
    else if (place === source) choose(null);
    else if (sourceAt(place) && !isInReach(place) && !isBoarding) choose(place);
    else if (source) {
      const order = {
        units: Object.fromEntries(chosen),
        source,
        target: place,
        next_door: outside.input.checked,
      };
      isSending = true;
      if (await shell.ask("Send", order)) choose(null);
      isSending = false;
    }
  }

  /** @returns {Command[]} */
  function commandsNow() {
    const { phase, battles: waiting, can_undo: canUndo } = shown.page;
    const command = (/** @type {string} */ name) => () => {
      choose(null);
      shell.ask("Command", { at: shown.number, name });
    };
    if (phase === "done") return [{ label: "Play again", run: () => shell.ask("Restart") }];
    if (phase === "battles")
      return waiting.map(([name]) => ({ label: `Fight for ${name}`, run: () => pick(name) }));
    if (shown.is_automatic) return [{ label: "Go on", run: command("advance"), slot: "other" }];
    const launch = () =>
      shell.confirm("End the turn", waiting.length ? null : NO_BATTLE, command("launch"));
    return [
      { label: "Attack", run: launch, disabled: !canUndo },
      { label: "Suggest orders", run: command("suggest") },
      { label: "Undo", run: command("undo"), slot: "undo", disabled: !canUndo },
    ];
  }

  function instruction() {
    const { phase, can_land: canLand } = shown.page;
    if (phase !== "orders")
      return phase === "done" ? "The turn is over." : "The orders are given. Pick a battle.";
    if (shown.is_stalled) return STALLED;
    if (shown.is_automatic) return "The bot is giving its orders…";
    if (!Object.keys(shown.page.sources).length) return "Every unit has its orders.";
    const next = source
      ? "Choose how many go, then where to. Esc cancels."
      : "Pick a ringed place to give its units an order.";
    return canLand ? `${next} ${HOW_TO_LAND}` : next;
  }

  /** The ringed places once more, for a keyboard and for a map that is scrolled away. */
  function drawPlaces() {
    const names = Object.keys(shown.page.places).filter(source ? isInReach : sourceAt);
    const hadFocus = focusIn(places);
    redraw(places, [source, names], () =>
      names.map((name) =>
        button(`${source ? "To" : "From"} ${name}`, () => pick(name), {
          class: "rw-step",
        }),
      ),
    );
    if (hadFocus && !focusIn(places)) focusNext();
  }

  function focusNext() {
    const next =
      (source ? force.querySelector("input") : null) ??
      places.querySelector("button") ??
      commands.el.querySelector("button");
    next?.focus({ preventScroll: true });
  }

  function draw() {
    const { page } = shown;
    map.show(shell.model.get("_artwork"), shown, (place) => {
      if (page.phase === "battles")
        return page.battles.some(([name]) => name === place) ? "battle" : null;
      if (source) return place === source ? "from" : isInReach(place) ? "target" : null;
      return sourceAt(place) && "source";
    });
    setText(who, source ? `${page.power}, from ${source}` : page.power);
    setText(say, instruction());
    set(force, { hidden: !source, "data-seat": seatOf(shown, page.power) });
    set(outside.el, {
      hidden: ![...chosen].some(([unit, number]) => number && shown.units[unit].gun),
    });
    set(el, { "data-phase": page.phase });
    commands.show(commandsNow());
    drawPlaces();
    redraw(battles, [page.battles, page.phase], () =>
      page.battles.length
        ? page.battles.flatMap(([name, odds]) => [
            ...drawChances(name, odds),
            caption(odds.title ?? ""),
          ])
        : [caption(page.phase === "orders" ? "The odds of each attack will appear here." : "")],
    );
    set(battles, { hidden: page.phase === "done" });
    log.show(page.log.map((text) => [seatOf(shown, page.power), text]));
  }

  const actions = div("rw-section", who, say, force, places, commands.el);
  const el = div("rw-orders", map.el, div("rw-panels", actions, battles, log.el));
  el.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || !source) return;
    const hadFocus = focusIn(force);
    choose(null);
    shell.drawing.flush();
    if (hadFocus) focusNext();
  });
  let shownSources = "";
  return {
    el,
    focus: commands.focus,
    /** @param {Shown<MapPage>} now */
    show(now) {
      shown = now;
      if (shownSources !== (shownSources = JSON.stringify([now.page.sources, now.is_automatic])))
        choose(null);
      draw();
      return now.page.briefing;
    },
  };
}
