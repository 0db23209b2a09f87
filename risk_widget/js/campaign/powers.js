// The strip of the five powers: who plays each, its money and its developments.

/** @import { CampaignState } from "./state.js" */
import { seatLabel } from "../components/badges.js";
import { div, html, redraw } from "../lib/dom.js";
import { capitalized, sum } from "../text/words.js";

/** @type {(state: CampaignState, seat: number) => HTMLElement} */
function drawPower({ position, latest }, seat) {
  const {
    name,
    team,
    treasury,
    income,
    developments,
    has_capital: hasCapital,
  } = position.powers[seat];
  const { player, name: person } = latest.seats?.[seat] ?? {};
  const who = { bot: "Bot", open: "Open", me: "You", other: person }[player ?? "open"] ?? "";
  const notes = [...(hasCapital ? [] : ["capital lost"]), ...developments].join(", ");
  return html(
    "li",
    { "aria-current": seat === position.power && !position.winner && "true" },
    div("rw-headline", seatLabel(seat, name, "b"), html("small", {}, `${team} · ${who}`)),
    div("rw-purse", html("b", {}, String(treasury)), " IPC", html("span", {}, `+${income} a turn`)),
    html("small", { title: notes, hidden: !notes }, capitalized(notes)),
  );
}

export function createPowers() {
  const el = html("ol", { class: "rw-powers", "aria-label": "Powers" });
  return {
    el,
    /** @param {CampaignState} state */
    show(state) {
      const { powers, power, winner } = state.position;
      const axis = sum(powers.map(({ team, income }) => (team === "Axis" ? income : 0)));
      const goal = state.board?.axis_goal;
      redraw(el, [powers, power, winner, state.latest.seats], () => [
        ...powers.map((_, seat) => drawPower(state, seat)),
        html(
          "li",
          { title: `The Axis wins with an income of ${goal} at the end of a round.` },
          html("small", {}, "Axis income"),
          div("rw-purse", html("b", {}, String(axis)), ` of ${goal} to win`),
        ),
      ]);
    },
  };
}
