// The strip above the map: a mission or another goal with its progress, allies' cards and the rounds left.

/** @import { AlliedHand, GoalDisplay, GoalPart, Position } from "../messages.js" */
import { seatLabel } from "../components/badges.js";
import { div, html, icon, redraw, set } from "../lib/dom.js";
import { isOver, nameOf } from "../text/seats.js";
import { count } from "../text/words.js";
import { drawSymbols } from "./cards.js";

const CROWN = "M2.5 12.5h11l1-8-4 3L8 3 5.5 7.5l-4-3z";
/** @type {Record<string, string>} */
const ICONS = {
  missions: "M2 3.5h12v9H2zM2 4l6 5 6-5",
  capitals: CROWN,
  fortress: CROWN,
  percent: "M8 2a6 6 0 1 0 6 6H8zM10.5 1.5v4h4a4 4 0 0 0-4-4z",
};

/**
 * @param {GoalPart} part
 * @param {(names: string[] | null) => void} spotlight
 */
function drawPart({ label, have, need, land }, spotlight) {
  const attributes = { class: "rw-goal-part", "data-done": Boolean(need && (have ?? 0) >= need) };
  const node = html("span", attributes, label);
  if (need) {
    const fill = html("i");
    fill.style.width = `${100 * Math.min(1, (have ?? 0) / need)}%`;
    node.append(html("b", {}, `${have}/${need}`), html("span", { "aria-hidden": "true" }, fill));
  }
  if (land?.length) {
    set(node, { tabindex: 0, title: `Left to take: ${land.join(", ")}` });
    for (const type of ["pointerenter", "focus"])
      node.addEventListener(type, () => spotlight(land));
    for (const type of ["pointerleave", "blur"]) node.addEventListener(type, () => spotlight(null));
  }
  return node;
}

/**
 * @param {AlliedHand} hand
 * @param {Position} position
 */
function drawAlly({ seat, cards }, position) {
  const faces = cards.map((card) => {
    const title = card.territory ? `${card.territory}, ${card.symbol}` : "Wild";
    return html(
      "span",
      { class: "rw-small-card", role: "img", title, "aria-label": title },
      ...drawSymbols(card),
    );
  });
  const none = position.rules.cards === "none" ? [] : [html("small", {}, "no cards")];
  const label = seatLabel(seat, nameOf(position, seat), "b");
  return html("span", { class: "rw-ally" }, "Your ally", label, ...(faces.length ? faces : none));
}

/** @param {Position} position */
function roundsLeft(position) {
  const { rules, round } = position;
  if (!rules.round_limit || isOver(position)) return [];
  const left = rules.round_limit - round + 1;
  const words = left === 1 ? "Last round" : `${count(left, "round", "rounds")} left`;
  const note = html("small", {}, `Then the most ${rules.score ?? "territories"} win`);
  return [
    html("span", { class: "rw-rounds", "data-last": left === 1 }, html("b", {}, words), note),
  ];
}

/** @param {(names: string[] | null) => void} spotlight Lights some territories on the map. */
export function createGoal(spotlight) {
  const el = html("div", { class: "rw-goal", role: "group", "aria-label": "Goal", hidden: true });
  return {
    el,
    /**
     * @param {Position} position
     * @param {{goal?: GoalDisplay | null, allies?: AlliedHand[]} | null} known
     */
    show(position, known) {
      const [{ goal, allies = [] }, { rules, round, seats, winner }] = [known ?? {}, position];
      // It is there all through a game or not at all, so that the map keeps its size.
      set(el, {
        hidden: !(rules.goal || rules.teams || rules.round_limit),
        "data-goal": rules.goal,
      });
      const names = seats.map((seat) => seat.name);
      redraw(el, [goal, allies, rules, round, names, winner], () => {
        spotlight(null);
        const words = goal && [
          icon(ICONS[rules.goal]),
          html("small", {}, goal.title),
          html("b", {}, goal.text),
        ];
        return [
          ...(words ? [div("rw-goal-card", ...words)] : []),
          ...(goal?.parts ?? []).map((part) => drawPart(part, spotlight)),
          ...allies.map((hand) => drawAlly(hand, position)),
          ...(rules.teams && !allies.length && !goal
            ? [html("small", {}, "Allies have kindred colors, and win together.")]
            : []),
          ...roundsLeft(position),
        ];
      });
    },
  };
}
