// Buying units, and dice for research.

/** @import { Command } from "../battle_board/parts.js" */
/** @import { CampaignState } from "./state.js" */
import { unitIcon } from "../battle_board/icons.js";
import { stepper } from "../battle_board/parts.js";
import { button, div, html, redraw, set, setText } from "../lib/dom.js";
import { count, sum } from "../text/words.js";

const KEY = "Price · attack / defense / move";
const COMPLEX = "industrial_complex";
/** @type {Record<string, string>} */
const SHORT = { [COMPLEX]: "Complex" };

/** @param {CampaignState} state */
export function createPurchase(state) {
  const [tiles, warning] = [div("rw-tiles"), html("p", { class: "rw-warning" })];
  let dice = 0;
  const diceWanted = stepper("Research dice", (number) => ((dice = number), state.changed()));
  diceWanted.el.addEventListener("input", ({ target }) =>
    target?.dispatchEvent(new Event("change")),
  );
  const roll = button("Roll", () => dice && state.play("Research", { dice }));
  const words = html("span", {}, "Research", html("small"));
  const research = div("rw-research", words, diceWanted.el, roll);
  const el = div("rw-section", tiles, warning, research);

  const cost = () => sum(Object.entries(state.basket).map(([unit, n]) => n * priceOf(unit)));
  const priceOf = (/** @type {string} */ unit) => state.prompt?.prices?.[unit] ?? 0;
  const left = () => state.position.powers[state.position.power].treasury - cost();
  /** @param {string} unit */
  const canAdd = (unit) =>
    priceOf(unit) <= left() &&
    (unit !== COMPLEX || (state.basket[unit] ?? 0) < (state.prompt?.most_complexes ?? 0));

  /** @type {(unit: string, by: number) => void} */
  function add(unit, by) {
    if (by > 0 ? canAdd(unit) : state.basket[unit])
      state.basket[unit] = (state.basket[unit] ?? 0) + by;
    state.changed();
  }

  /** @param {string} unit */
  function tile(unit) {
    const { label, attack, defense, move } = state.board?.units[unit] ?? {};
    const numbers = unit === COMPLEX ? "builds units" : `${attack} / ${defense} / ${move}`;
    const facts = html("small", {}, html("b", {}, String(priceOf(unit))), ` · ${numbers}`);
    const title = `${label}: ${priceOf(unit)} IPC. Attack ${attack}, defense ${defense}, move ${move}`;
    const more = button(
      [unitIcon(unit), html("span", {}, SHORT[unit] ?? label, facts)],
      () => add(unit, 1),
      {
        class: "rw-buy",
        title,
        "aria-label": `Buy ${title}`,
        "data-repeats": true,
      },
    );
    const less = button("", () => add(unit, -1), { class: "rw-unbuy", "data-repeats": true });
    return html("div", { "data-unit": unit }, more, less);
  }

  return {
    el,
    /** @returns {Command[]} */
    commands() {
      const label = cost()
        ? `Buy for ${cost()} IPC, keep ${left()}`
        : `Buy nothing, keep ${left()} IPC`;
      return [
        { label, run: () => state.play("Buy", { units: state.basket }), disabled: left() < 0 },
      ];
    },
    show() {
      const { prompt, basket, board } = state;
      set(el, { hidden: !prompt?.prices, "data-seat": state.position.power });
      if (!prompt?.prices || !board) return void (dice = 0);
      redraw(tiles, prompt.prices, () => [...board.types.map(tile), html("small", {}, KEY)]);
      board.types.forEach((unit, index) => {
        const [more, less] = tiles.children[index].children;
        const { label, plural } = board.units[unit];
        const number = basket[unit] ?? 0;
        set(more, { "aria-disabled": !canAdd(unit) && "true" });
        set(tiles.children[index], { "data-bought": number > 0 });
        set(less, {
          hidden: !number,
          "aria-label": `${count(number, label, plural)}: buy one fewer`,
        });
        redraw(less, number, () => [html("b", {}, String(number)), "−"]);
      });
      const placed = sum(
        Object.keys(basket).map((u) => (board.unlimited.includes(u) ? 0 : basket[u])),
      );
      const most = prompt.most_placed ?? Infinity;
      setText(
        warning,
        placed > most ? `Your complexes can place only ${most}. The rest are lost.` : "",
      );
      set(warning, { hidden: placed <= most });
      const price = prompt.research_price;
      set(research, { hidden: !price });
      if (!price) return;
      dice = Math.min(dice, Math.floor(left() / price));
      diceWanted.show(dice, Math.floor(left() / price));
      set(roll, { "aria-disabled": !dice && "true" });
      setText(words.children[0], `${price} IPC a die. A 6 wins.`);
    },
  };
}
