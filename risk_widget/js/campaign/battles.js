// The turn's battles, raids and captures, each with its odds.

/** @import { Command } from "../battle_board/parts.js" */
/** @import { PlannedBattle } from "../messages.js" */
/** @import { CampaignState } from "./state.js" */
import { chanceBar } from "../components/charts.js";
import { button, div, html, redraw } from "../lib/dom.js";

const ASIDES = { battle: "", raid: "Raid", capture: "Unopposed" };

/** @type {(state: CampaignState, battle: PlannedBattle) => HTMLElement[]} */
function drawOutlook(state, { place, kind, key, note }) {
  const odds = kind === "battle" ? state.odds.get(key) : null;
  const small = (/** @type {string} */ words) => html("small", { hidden: !words }, words);
  if (!odds || odds.trouble) {
    const aside = html("span", { class: "rw-aside" }, ASIDES[kind]);
    return [
      div("rw-headline", html("b", {}, place), aside),
      small(odds ? "It is too large for exact odds." : note),
    ];
  }
  const attacker = state.position.powers[state.position.power].name;
  const isOwn = state.plays(attacker);
  const [ours, theirs] = odds.costs.map(Math.round);
  const costs = `On average you lose ${ours} IPC, and they lose ${theirs}. ${note}`;
  return [
    ...chanceBar(place, odds.captures, odds.aim, odds.shares),
    small(isOwn ? costs : `${attacker}’s chance. ${note}`),
  ];
}

/** @type {(state: CampaignState, battle: PlannedBattle) => HTMLElement[]} */
function drawButtons(state, { place, kind, is_ready: isReady }) {
  const { prompt, position, frame } = state;
  /** @type {(label: string, run: () => unknown) => HTMLElement} */
  const small = (label, run) =>
    button(label, run, { class: "rw-step", "aria-label": `${label}: ${place}` });
  if (frame?.fight?.territory === place && kind === "battle")
    return [small(prompt ? "Back to the battle" : "Watch", () => state.watch(place))];
  if (!prompt || position.phase !== "combat" || !isReady) return [];
  if (kind === "raid") return [small("Fly the raid", () => state.play("Engage", { place }))];
  return [
    small("Open the battle", () => state.play("Engage", { place })),
    small("Fight at once", () => state.play("Finish", { place })),
  ];
}

/** @param {CampaignState} state */
export function createBattles(state) {
  const el = html("ol", { class: "rw-battles", "aria-label": "Battles" });
  return {
    el,
    /** @returns {Command[]} */
    commands() {
      const open = state.frame?.fight?.territory;
      if (open) return [{ label: "Back to the battle", run: () => state.watch(open) }];
      return [{ label: "Fight all at once", run: () => state.play("Finish") }];
    },
    show() {
      const { battles, phase } = state.position;
      const open = state.frame?.fight?.territory;
      redraw(el, [battles, phase, open, Boolean(state.prompt)], () =>
        battles.map((battle) =>
          html("li", {}, div("rw-outlook"), div("rw-places", ...drawButtons(state, battle))),
        ),
      );
      // Apart from the buttons, which would lose the focus whenever odds arrive.
      battles.forEach((battle, index) =>
        redraw(el.children[index].children[0], state.odds.get(battle.key) ?? null, () =>
          drawOutlook(state, battle),
        ),
      );
    },
  };
}
