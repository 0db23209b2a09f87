// The odds of the attack in hand, in full.

/** @import { Dialog } from "../components/dialog.js" */
/** @import { TableState } from "../state/table.js" */
import { caption, drawBattle, factList, section } from "../components/charts.js";
import { html } from "../lib/dom.js";
import { percent } from "../text/words.js";

/**
 * @param {Dialog} dialog
 * @param {TableState} state
 */
export async function openOdds(dialog, state) {
  const { from: source, to: target } = state.choices;
  const keep = state.asks === "defend" ? (state.prompt?.keep ?? 1) : state.choices.keep;
  const dice = state.frame?.position.battle?.dice ?? state.choices.dice;
  const asked = state.frame;
  if (!source || !target) return;
  const odds = await state.ask("Odds", { source, target, keep, dice, in_full: true });
  if (!odds || state.frame !== asked || dialog.isOpen) return;
  const { battle, roll, chance } = odds;
  const body = battle
    ? [...drawBattle(battle), section(roll.title, factList(roll.facts)), caption(battle.note)]
    : [html("p", {}, `The attack wins ${percent(chance)} of the time. It is too large to chart.`)];
  dialog.open({ title: `${source} → ${target}`, kind: "odds", body });
}
