// A campaign's battle on the battle board, whose requests become the campaign's actions.

/** @import { Odds } from "../battle_board/types.js" */
/** @import { Shell } from "../widget_shell.js" */
/** @import { CampaignState } from "./state.js" */
import { createFight } from "../battle_board/fight.js";
import { stepper } from "../battle_board/parts.js";
import { labeled } from "../components/dialog.js";
import { button, html, redraw, set } from "../lib/dom.js";
import { waitingFor } from "./guidance.js";
import { openStandingOrders } from "./standing_orders.js";

/** @param {Shell} shell @param {CampaignState} state */
export function createBattleBoard(shell, state) {
  let [leaving, asked, isHolding] = [0, "", false];
  const submarines = stepper("Submarines to withdraw", (number) => (leaving = number));
  const howMany = labeled("How many", submarines.el);
  const allies = html("select");
  const whose = labeled("Of one type, lose first those of", allies);
  const toMap = button("Look at the map", () => state.watch(null), { class: "rw-link" });

  /** A defender is shown its own chance. @param {Odds | null | undefined} odds */
  function asSeen(odds) {
    if (!odds || odds.trouble || !isHolding) return odds ?? null;
    const [wins, neither, holds] = odds.shares;
    const isAtSea = odds.aim === "win";
    const shares = isAtSea ? [holds, neither, wins] : [holds + neither, 0, wins];
    return { ...odds, aim: isAtSea ? "win" : "hold", captures: shares[0], shares };
  }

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
        shell.query("AskBattleOdds", { place: state.fight?.territory, ...fields }).then(asSeen),
    },
    howMany,
    whose,
    toMap,
  );

  return {
    el: fight.el,
    focus: fight.focus,
    pressMain: () =>
      /** @type {HTMLElement | null} */ (
        fight.el.querySelector("[data-slot=main]:not([hidden])")
      )?.click(),
    show() {
      const { fight: page, board, position, result } = state;
      const prompt = result ? null : state.prompt;
      set(fight.el, { hidden: !page });
      if (!page || !board) return;
      const isDefending = page.side === "defender" && page.step !== "roll";
      const { defenders = [] } = page;
      const isAgainst = isDefending
        ? prompt
        : !state.plays(page.sides.attacker.name) && state.plays(page.sides.defender.name);
      isHolding = Boolean(isAgainst);
      const { key } = position.battles.findLast(({ place }) => place === page.territory) ?? {};
      /** @type {{unit: string, number: number}[]} */
      const stacks = page.sides[page.side ?? "attacker"].stacks;
      const most = stacks.find(({ unit }) => unit === "submarine")?.number ?? 0;
      if (asked !== (asked = [page.territory, page.round, page.stage].join())) leaving = most;
      submarines.show(leaving, most);
      set(howMany, { hidden: !prompt || page.step !== "withdraw" || most < 2 });
      set(whose, {
        hidden: !prompt || !isDefending || page.step !== "losses" || defenders.length < 2,
      });
      set(toMap, { hidden: !prompt });
      redraw(allies, defenders, () =>
        defenders.map((/** @type {string} */ name) => html("option", {}, name)),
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
        onward: state.prompt && state.frame?.fight ? "To the next battle" : undefined,
        at_stake: null,
        page: /** @type {any} */ ({
          ...page,
          odds: result ? null : asSeen(state.odds.get(key ?? -1)),
        }),
      });
    },
  };
}
