// Setting up a battle, beside its odds.

/** @import { Shell } from "../widget_shell.js" */
/** @import { Draft, SetupPage, Shown, Side } from "./types.js" */
import { seatLabel } from "../components/badges.js";
import { barChart, caption, factList } from "../components/charts.js";
import { button, checkbox, div, html, redraw, set } from "../lib/dom.js";
import { count } from "../text/words.js";
import { unitIcon } from "./icons.js";
import { drawChances, stepper } from "./parts.js";

/** @typedef {(change: (draft: Draft) => void) => void} Edit */
/** @typedef {{el: HTMLElement, show: (draft: Draft, page: SetupPage) => void}} Control */

const MOST_ROUNDS_OFFERED = 99;

/**
 * @param {string | null} unit For its icon.
 * @param {string} name
 * @param {string} detail
 * @param {HTMLElement} control
 */
function row(unit, name, detail, control) {
  const words = html("span", {}, name, html("small", {}, detail));
  return div("rw-row", unit ? unitIcon(unit) : html("i"), words, control);
}

/**
 * @param {Shown<SetupPage>} shown
 * @param {Edit} edit
 * @param {Side | "remote_artillery"} group
 * @param {string} unit
 * @returns {Control}
 */
function unitRow({ units }, edit, group, unit) {
  const { label, attack, defense, cost } = units[unit];
  const name = group === "remote_artillery" ? `${label} next door` : label;
  const control = stepper(`${group === "defender" ? "Defending" : "Attacking"} ${name}`, (number) =>
    edit((draft) => {
      draft[group] = { ...draft[group], [unit]: number };
      if (group === "defender" && units[unit].gun) draft.coastal_targets = null;
    }),
  );
  const detail = `hits on ≤${group === "defender" ? defense : attack} · ${cost} IPC`;
  return {
    el: row(unit, name, detail, control.el),
    show: (draft, { limits }) =>
      control.show(Object.hasOwn(draft[group], unit) ? draft[group][unit] : 0, limits.units),
  };
}

/**
 * @param {Shown<SetupPage>} shown
 * @param {Edit} edit
 * @param {Side} side
 * @returns {Control}
 */
function lossOrder({ units, page }, edit, side) {
  const key = /** @type {const} */ (`${side}_order`);
  const buttons = page.types.map((_, place) =>
    button("", () => edit((draft) => draft[key].push(...draft[key].splice(place, 1))), {
      class: "rw-step",
    }),
  );
  const list = html(
    "div",
    { role: "group", "aria-label": `The ${side}'s order of losses` },
    ...buttons,
  );
  return {
    el: div("rw-order", caption("Lost from left to right. Click one to keep it longest."), list),
    show: (draft) =>
      draft[key].forEach((unit, place) => {
        const words = `${place + 1}. ${units[unit].label}: lose it last`;
        redraw(buttons[place], unit, () => [unitIcon(unit)]);
        set(buttons[place], { title: words, "aria-label": words });
      }),
  };
}

/**
 * @param {Shown<SetupPage>} shown
 * @param {Edit} edit
 * @returns {Control}
 */
function landing({ units, page: { cargoes } }, edit) {
  const holds = div("rw-holds");
  const ships = stepper("Transports", (number) =>
    edit((draft) => {
      const usual = cargoes.find(([cargo]) => cargo.length > 1)?.[0] ?? cargoes[0][0];
      draft.transports = Array.from({ length: number }, (_, n) => draft.transports[n] ?? usual);
      draft.coastal_targets = null;
      if (number) draft.retreat_after_round = null;
      else draft.battleships = 0;
    }),
  );
  const guns = stepper("Battleships", (number) => edit((draft) => (draft.battleships = number)));
  const support = row(
    "battleship",
    "Battleship",
    `one shot, hits on ≤${units.battleship.attack}`,
    guns.el,
  );
  const rounds = stepper("Retreat after round", (n) =>
    edit((draft) => (draft.retreat_after_round = n || null)),
  );
  const retreat = row(null, "Retreat after round", "0 fights to the end", rounds.el);

  /** @param {number} index */
  function hold(index) {
    const options = cargoes.map(([, label]) => html("option", {}, label));
    const select = html("select", { "aria-label": `Cargo of transport ${index + 1}` }, ...options);
    select.addEventListener("change", () =>
      edit((draft) => (draft.transports[index] = cargoes[select.selectedIndex][0])),
    );
    return html("div", {}, select, html("small"));
  }

  return {
    el: div(
      "rw-landing",
      row("transport", "Transport", "for a landing", ships.el),
      holds,
      support,
      retreat,
    ),
    show({ transports, battleships, retreat_after_round: after }, { limits, targets }) {
      ships.show(transports.length, limits.ships);
      guns.show(battleships, limits.ships);
      rounds.show(after ?? 0, MOST_ROUNDS_OFFERED);
      for (const part of [holds, support]) set(part, { hidden: !transports.length });
      set(retreat, { hidden: transports.length > 0 });
      redraw(holds, transports.length, () => transports.map((_, index) => hold(index)));
      holds.querySelectorAll("select").forEach((select, index) => {
        const aimed = targets.filter((target) => target === index).length;
        select.selectedIndex = cargoes.findIndex(
          ([cargo]) => cargo.join() === transports[index].join(),
        );
        select.nextElementSibling?.replaceChildren(
          aimed ? `under ${count(aimed, "gun", "guns")}` : "",
        );
      });
    },
  };
}

/**
 * @param {Edit} edit
 * @param {"aa_gun" | "cavalry_withdraws" | "keep_land_unit"} key
 * @param {string} label
 * @returns {Control}
 */
function option(edit, key, label) {
  const { el, input } = checkbox(label, "rw-tick", (isOn) => edit((draft) => (draft[key] = isOn)));
  return { el, show: (draft) => (input.checked = draft[key]) };
}

/** @param {Shell} shell */
export function createSetup(shell) {
  const [attacker, defender] = [0, 1].map((seat) =>
    html("div", { class: "rw-army", "data-seat": seat }),
  );
  const odds = div("rw-section");
  const spoken = html("div", { class: "rw-section", role: "status" });
  const aim = button("Aim the coastal guns best", () => shell.ask("AimBest"), {
    "data-slot": "end",
  });
  const fight = button(
    "Fight this battle",
    async () => {
      await sent;
      shell.ask("Begin", { at: shell.model.get("_shown").number });
    },
    { "data-slot": "main" },
  );
  /** @type {Control[]} */
  let controls = [];
  /** @type {Draft} */
  let draft;
  let [built, isSending, isStale] = ["", false, false];
  /** @type {Promise<void> | null} */
  let sent = null;

  /** One request at a time, so that quick clicks neither pile up nor are undone by late answers. */
  async function send() {
    isSending = true;
    while (isStale) {
      isStale = false;
      await shell.ask("SetUp", { battle: draft });
    }
    isSending = false;
  }

  /** @type {Edit} */
  function edit(change) {
    change(draft);
    controls.forEach((control) => control.show(draft, shell.model.get("_shown").page));
    isStale = true;
    if (!isSending) sent = send();
  }

  /** @param {Shown<SetupPage>} shown */
  function build(shown) {
    const { types } = shown.page;
    const ours = [
      ...types.map((unit) => unitRow(shown, edit, "attacker", unit)),
      ...types
        .filter((unit) => shown.units[unit].gun)
        .map((unit) => unitRow(shown, edit, "remote_artillery", unit)),
      landing(shown, edit),
      option(edit, "keep_land_unit", "Keep a land unit, to capture"),
      lossOrder(shown, edit, "attacker"),
    ];
    const theirs = [
      ...types.map((unit) => unitRow(shown, edit, "defender", unit)),
      option(edit, "aa_gun", "An AA gun"),
      option(edit, "cavalry_withdraws", "Cavalry withdraws when it can"),
      { el: aim, show: () => {} },
      lossOrder(shown, edit, "defender"),
    ];
    attacker.replaceChildren(seatLabel(0, "Attacker", "b"), ...ours.map((each) => each.el));
    defender.replaceChildren(seatLabel(1, "Defender", "b"), ...theirs.map((each) => each.el));
    controls = [...ours, ...theirs];
  }

  const outlook = div("rw-army rw-outlook", spoken, odds, fight);
  return {
    el: div("rw-setup", attacker, defender, outlook),
    focus: () => fight.focus({ preventScroll: true }),
    /** @param {Shown<SetupPage>} shown */
    show(shown) {
      const { page, units } = shown;
      if (built !== (built = JSON.stringify(units))) build(shown);
      if (!isSending) draft = structuredClone(page.draft);
      controls.forEach((control) => control.show(draft, page));
      set(aim, { hidden: !page.can_aim });
      redraw(spoken, page.odds, () => drawChances(page.odds.title ?? "No odds", page.odds));
      redraw(odds, [page.odds, page.note], () =>
        page.odds.trouble
          ? []
          : [barChart(page.odds.chart, 190), factList(page.odds.facts), caption(page.note)],
      );
      set(fight, { "aria-disabled": !page.can_fight && "true" });
      return "Set up both sides, and the exact odds follow.";
    },
  };
}
