// The dialog in which a player says how a power is to defend without being asked.

/** @import { Shell } from "../widget_shell.js" */
/** @import { CampaignState } from "./state.js" */
import { unitIcon } from "../battle_board/icons.js";
import { errorLine } from "../components/dialog.js";
import { button, checkbox, div, html } from "../lib/dom.js";
import { listed } from "../text/words.js";

/**
 * They hold for all of the player's powers, unless one is named.
 * @type {(shell: Shell, state: CampaignState, only?: string) => void}
 */
export function openStandingOrders({ dialog, request }, state, only) {
  const { board, position, latest } = state;
  if (!board) return;
  const own = position.powers.filter(({ name }) => state.plays(name) && (only ?? name) === name);
  const given = latest.seats?.[position.powers.indexOf(own[0])]?.orders;
  let order = [...new Set([...(given?.losses ?? []), ...board.usual_losses])];
  const [list, error] = [div("rw-loss-order"), errorLine()];
  const cavalry = checkbox("Withdraw cavalry whenever it can", "rw-check");
  const submarines = checkbox("Withdraw submarines whenever they can", "rw-check");
  cavalry.input.checked = Boolean(given?.withdraw_cavalry);
  submarines.input.checked = Boolean(given?.withdraw_submarines);
  cavalry.el.hidden = !board.expansion;

  const buttons = new Map(
    order.map((unit) => {
      const { label } = board.units[unit];
      const attributes = {
        class: "rw-step",
        "data-repeats": true,
        "aria-label": `Lose ${label} sooner`,
      };
      return [unit, button([unitIcon(unit), label], () => moveUp(unit), attributes)];
    }),
  );
  const draw = () => list.replaceChildren(...order.flatMap((unit) => buttons.get(unit) ?? []));

  /** @param {string} unit */
  function moveUp(unit) {
    const place = Math.max(order.indexOf(unit) - 1, 0);
    order = order.filter((each) => each !== unit).toSpliced(place, 0, unit);
    draw();
    buttons.get(unit)?.focus();
  }

  /** @param {boolean} areGiven */
  function send(areGiven) {
    const orders = {
      losses: order,
      withdraw_cavalry: cavalry.input.checked,
      withdraw_submarines: submarines.input.checked,
    };
    const sent = own.map(({ name }) =>
      request("SetStandingOrders", { power: name, orders: areGiven ? orders : null }),
    );
    Promise.all(sent).then(dialog.close, error.show);
  }

  draw();
  dialog.open({
    title: `Standing orders for ${listed(own.map(({ name }) => name))}`,
    body: [
      html(
        "p",
        {},
        "With standing orders you are not asked when you are attacked, so the game goes on while you are away.",
      ),
      html("small", {}, "Units are lost in this order. Click one to lose it sooner."),
      list,
      cavalry.el,
      submarines.el,
      error.el,
    ],
    buttons: [
      button("Ask me each time", () => send(false)),
      button("Use these orders", () => send(true), { "data-slot": "main" }),
    ],
  });
}
