// The units of the picked place, how they are to go, and what is in a place that was asked about.

/** @import { Command } from "../battle_board/parts.js" */
/** @import { CampaignState } from "./state.js" */
import { unitsInWords } from "../battle_board/icons.js";
import { seatLabel } from "../components/badges.js";
import { segments } from "../components/segments.js";
import { button, div, html, redraw, set, setText } from "../lib/dom.js";
import { listed } from "../text/words.js";
import { forcesOf } from "./map.js";
import { createRows } from "./rows.js";

const ORDERS = { Move: "Go", Ship: "By sea", Fire: "Fire from outside", Raid: "Raid a complex" };

/** @param {CampaignState} state */
export function pickAll(state) {
  state.pick(state.groups.flatMap(({ ids }) => ids));
}

/** @type {(state: CampaignState, place: string) => HTMLElement[]} */
function describe({ position, board }, place) {
  const { value, neighbors = [] } = board?.places[place] ?? {};
  const owner = position.powers[position.owner[place] ?? -1]?.name ?? "Neutral";
  const aside = html(
    "span",
    { class: "rw-aside" },
    value === null ? "Sea zone" : `${owner}, worth ${value}`,
  );
  const forces = forcesOf(position.armies[place]).map(([seat, units]) =>
    div(
      "rw-garrison",
      seatLabel(seat, position.powers[seat].name, "b"),
      unitsInWords(units, board?.units ?? {}),
    ),
  );
  const borders = html("small", {}, `It borders ${listed(neighbors)}.`);
  return [div("rw-headline", html("b", {}, place), aside), ...forces, borders];
}

/** @param {CampaignState} state */
export function createMoves(state) {
  const [title, rows, about] = [html("b"), createRows(), div("rw-section")];
  const all = button("All", () => pickAll(state), { class: "rw-link" });
  const none = button("None", () => state.pick([]), { class: "rw-link" });
  const orders = segments("Order", (order) => state.chooseOrder(order));
  const ships = html("select", { "aria-label": "Transport" });
  ships.addEventListener("change", () =>
    state.chooseOrder("Ship", ships.value ? Number(ships.value) : null),
  );
  const places = html("select", { "aria-label": "Send them to" });
  const go = button("Send", () => places.value && state.send(places.value));
  const sending = div("rw-entry", places, go);
  const heading = div("rw-headline", title, html("span", {}, all, " ", none));
  const picking = div("rw-section", heading, rows.el, orders.el, ships, sending);
  /** @type {(value: string | number, label: string) => HTMLElement} */
  const option = (value, label) => html("option", { value }, label);

  return {
    el: div("rw-moves", picking, about),
    /** @returns {Command[]} */
    commands() {
      const { phase, battles, purchases } = state.position;
      const next = Object.keys(purchases).length ? "Place new units" : "End the turn";
      const label =
        phase !== "combat_move" ? next : battles.length ? "Begin the combat" : "Make no attack";
      return [{ label, run: () => state.play("EndPhase") }];
    },
    show() {
      const { sources, picked, inspected, position, targets } = state;
      set(about, { hidden: !inspected });
      const shows = inspected && [inspected, position.armies[inspected], position.owner[inspected]];
      redraw(about, shows, () => (inspected ? describe(state, inspected) : []));
      set(picking, { hidden: !sources.length });
      setText(title, listed(sources));
      const shown = state.groups.map((group) => ({
        unit: group.unit,
        label: state.board?.units[group.unit].label,
        note: [`of ${group.ids.length}`, group.note].filter(Boolean).join(", "),
        number: group.ids.filter((id) => picked.has(id)).length,
        most: group.ids.length,
        onSet: (/** @type {number} */ number) => state.pickOf(group, number),
      }));
      rows.show(shown, position.power);
      set(orders.el, { hidden: state.orders.length < 2 });
      orders.show(
        state.orders.map((value) => ({ value, label: ORDERS[value] })),
        state.order,
      );
      const transports = state.prompt?.transports ?? [];
      set(ships, { hidden: state.order !== "Ship" });
      redraw(ships, transports, () => [
        option("", "Any transport"),
        ...transports.map((each) => option(...each)),
      ]);
      ships.value = String(state.transport ?? "");
      set(sending, { hidden: !targets.size });
      const names = [...targets.keys()];
      redraw(places, names, () => [
        option("", "Or choose a place…"),
        ...names.map((name) => option(name, name)),
      ]);
    },
  };
}
