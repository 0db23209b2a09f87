// A campaign's battle on the battle board, whose requests become the campaign's actions.

/** @import { Shell } from "../widget_shell.js" */
/** @import { CampaignState } from "./state.js" */
import { createFight } from "../battle_board/fight.js";
import { stepper } from "../battle_board/parts.js";
import { labeled } from "../components/dialog.js";
import { html, redraw, set } from "../lib/dom.js";
import { waitingFor } from "./guidance.js";
import { openStandingOrders } from "./standing_orders.js";

/** @param {Shell} shell @param {CampaignState} state */
export function createBattleBoard(shell, state) {
  let [leaving, asked] = [0, ""];
  const submarines = stepper("Submarines to withdraw", (number) => (leaving = number));
  const howMany = labeled("How many", submarines.el);
  const allies = html("select");
  const whose = labeled("Of one type, lose first those of", allies);

  /** @param {string} name */
  function command(name) {
    const { step, side, territory, sides } = state.fight ?? {};
    if (name === "leave") return state.watch(null);
    if (name === "finish" && side === "defender" && step !== "roll")
      return openStandingOrders(shell, state, sides.defender.name);
    if (name === "finish") return state.play("Finish", { place: territory });
    return state.play(name === "stay" && step === "withdraw" ? "Stay" : "Roll");
  }

  /** @type {Record<string, (fields: any) => unknown>} */
  const requests = {
    Command: ({ name }) => command(name),
    Lose: ({ units }) => state.play("Lose", { units, power: whose.hidden ? null : allies.value }),
    Aim: ({ targets }) => state.play("AimGuns", { targets }),
    PullOut: ({ to }) =>
      state.fight?.step === "retreat"
        ? state.play("Retreat", { to })
        : state.play("Withdraw", { to, units: howMany.hidden ? null : { submarine: leaving } }),
  };
  const fight = createFight(
    {
      drawing: shell.drawing,
      ask: async (type, fields) => Boolean(await requests[type](fields)),
      query: (_, fields) =>
        shell.query("AskBattleOdds", { place: state.fight?.territory, ...fields }),
    },
    howMany,
    whose,
  );

  return {
    el: fight.el,
    focus: fight.focus,
    show() {
      const { fight: page, board, prompt, position } = state;
      set(fight.el, { hidden: !page });
      if (!page || !board) return;
      const isDefending = page.side === "defender" && page.step !== "roll";
      const { key } = position.battles.findLast(({ place }) => place === page.territory) ?? {};
      /** @type {{unit: string, number: number}[]} */
      const stacks = page.sides[page.side ?? "attacker"].stacks;
      const most = stacks.find(({ unit }) => unit === "submarine")?.number ?? 0;
      if (asked !== (asked = [page.territory, page.round, page.stage].join())) leaving = most;
      submarines.show(leaving, most);
      set(howMany, { hidden: !prompt || page.step !== "withdraw" || most < 2 });
      set(whose, {
        hidden: !prompt || !isDefending || page.step !== "losses" || page.defenders.length < 2,
      });
      redraw(allies, page.defenders, () =>
        page.defenders.map((/** @type {string} */ name) => html("option", {}, name)),
      );
      fight.show({
        number: 0,
        view: "fight",
        scenarios: [],
        units: board.units,
        colors: board.colors,
        is_automatic: !prompt,
        waiting: prompt || page.step === "over" ? undefined : waitingFor(state),
        finish: isDefending ? "Leave standing orders…" : "Fight to the end",
        at_stake: null,
        page: /** @type {any} */ ({ ...page, odds: state.odds.get(key ?? -1) ?? null }),
      });
    },
  };
}
