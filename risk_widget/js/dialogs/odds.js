// The odds of the attack in hand, in full.

/** @import { Dialog } from "../lib/dialog.js" */
/** @import { Session } from "../state/table.js" */
import { caption, factList, section } from "../lib/charts.js";
import { html } from "../lib/dom.js";
import { percent } from "../lib/words.js";
import { drawBattle } from "../panels/battle.js";

/**
 * @param {Dialog} dialog
 * @param {Session} session
 */
export async function openOdds(dialog, session) {
  const { from: source, to: target } = session.choices;
  const keep = session.asks === "defend" ? (session.prompt?.keep ?? 1) : session.choices.keep;
  const dice = session.frame?.position.battle?.dice ?? session.choices.dice;
  const asked = session.frame;
  const odds = await session.ask("Odds", { source, target, keep, dice, in_full: true });
  if (!odds || session.frame !== asked || dialog.isOpen) return;
  const { battle, roll, chance } = odds;
  const body = battle
    ? [...drawBattle(battle), section(roll.title, factList(roll.facts)), caption(battle.note)]
    : [html("p", {}, `The attack wins ${percent(chance)} of the time. It is too large to chart.`)];
  dialog.open({ title: `${source} → ${target}`, kind: "odds", body });
}
