// The card over the map: a welcome, what has happened since the player last moved, or the end.

/** @import { TurnReport } from "../messages.js" */
/** @import { CampaignState } from "./state.js" */
import { badge } from "../components/badges.js";
import { button, closeButton, div, html, redraw, set } from "../lib/dom.js";
import { listed } from "../text/words.js";

/** @param {CampaignState} state */
function welcome({ position, latest, board }) {
  const own = position.powers.filter((_, seat) => latest.seats?.[seat].player === "me");
  const sides = ["Allies", "Axis"].flatMap((side) => {
    const names = own.filter(({ team }) => team === side).map(({ name }) => name);
    return names.length ? [`${listed(names)} for the ${side}`] : [];
  });
  return `You play ${sides.join(", and ")}. A side wins by holding two enemy capitals (★), and the Axis also with an income of ${board?.axis_goal}. Territories pay IPC, the game’s money.`;
}

/** @param {CampaignState} state @param {{help: () => void, reveal: (place: string) => void}} page */
export function createNews(state, { help, reveal }) {
  const [title, body] = [html("b"), div("rw-news-body")];
  const close = closeButton("Close the report", () => state.dismissNews());
  const el = html("section", { class: "rw-news", role: "status" }, title, body, close);

  /** @param {TurnReport} report */
  function row({ seat, place, title: headline, detail }) {
    const words = html("span", {}, headline, html("small", {}, detail));
    return button([badge(seat), words], () => place && reveal(place), { class: "rw-report" });
  }

  return {
    el,
    show() {
      const { news, position } = state;
      set(el, { hidden: !news });
      if (!news) return;
      const end = `${state.frame?.log.at(-1)?.[1]}, in round ${position.round}`;
      const titles = { welcome: "Welcome", away: "Since your last turn", own: "This turn", end };
      redraw(title, titles[news.kind], () => [titles[news.kind]]);
      const greeting = () => [
        html("p", {}, welcome(state)),
        button("How to play", help, { class: "rw-step" }),
      ];
      redraw(body, [news, state.latest.seats], () => [
        ...(news.kind === "welcome" ? greeting() : []),
        ...news.reports.map(row),
      ]);
    },
  };
}
