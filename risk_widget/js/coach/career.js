// The dialog of a player's career: a rating, wins, luck and the trend of mistakes.

/** @import { CareerDisplay, Wins } from "../messages.js" */
/** @import { Dialog } from "../components/dialog.js" */
/** @import { TableState } from "../state/table.js" */
import { errorLine } from "../components/dialog.js";
import { openNewGame } from "../dialogs/new_game.js";
import { button, div, html, redraw, set, setText } from "../lib/dom.js";
import { signed } from "../panels/luck.js";
import { tableHead } from "../panels/scoreboard.js";
import { capitalized, count, sum } from "../text/words.js";

const ASKING_TIME = 1000; // milliseconds
const ROOM_ON_THE_SCALE = 90; // points, beyond the weakest and the strongest level
const FEWEST_FOR_A_TREND = 4;
const NO_GAMES = "You have not finished a game yet. Each one that you finish is kept here.";

/** The levels along a line, with the range in which the player's rating is likely to lie. */
function drawScale(/** @type {CareerDisplay} */ { rating, margin, levels }) {
  const ratings = Object.values(levels);
  const low = Math.min(...ratings) - ROOM_ON_THE_SCALE;
  const high = Math.max(...ratings) + ROOM_ON_THE_SCALE;
  const along = (/** @type {number} */ points) =>
    100 * Math.max(0, Math.min(1, (points - low) / (high - low)));
  /** @type {(node: HTMLElement, from: number, to?: number) => HTMLElement} */
  const placed = (node, from, to) => {
    node.style.left = `${along(from)}%`;
    if (to) node.style.width = `${along(to) - along(from)}%`;
    return node;
  };
  const marks = Object.entries(levels).map(([level, points]) =>
    placed(html("span", {}, capitalized(level), html("small", {}, String(points))), points),
  );
  const range = placed(html("i"), rating - margin, rating + margin);
  return div("rw-scale", range, placed(html("b"), rating), ...marks);
}

/** @param {CareerDisplay} career */
function drawRating(career) {
  const { rating, margin, rated } = career;
  if (!rated)
    return [html("p", {}, "Finish a new game against bots of one level to get a rating.")];
  const from = `from ${count(rated, "rated game", "rated games")}`;
  const figure = [html("b", {}, String(rating)), ` ± ${margin} `, html("small", {}, from)];
  return [html("p", { class: "rw-rating" }, "Rating ", ...figure), drawScale(career)];
}

/** @param {[string, Wins[]]} wins */
function drawWins([title, rows]) {
  const lines = rows.map(({ name, games, wins }) =>
    html(
      "tr",
      {},
      html("th", { scope: "row", title: name }, title === "level" ? capitalized(name) : name),
      html("td", {}, `${wins} of ${games}`),
    ),
  );
  const head = tableHead(capitalized(title), "Won");
  return div("rw-score", html("table", {}, head, html("tbody", {}, ...lines)));
}

const inPoints = (/** @type {number[]} */ losses) =>
  ((100 * sum(losses)) / losses.length).toFixed(1);

/** @param {(number | null)[]} trend */
export function trendInWords(trend) {
  const losses = trend.filter((loss) => loss !== null);
  if (!losses.length) return "No game has been reviewed yet.";
  const unit = "points of your chance to win";
  if (losses.length < FEWEST_FOR_A_TREND) return `A turn gives away ${inPoints(losses)} ${unit}.`;
  const half = Math.floor(losses.length / 2);
  const [earlier, later] = [inPoints(losses.slice(0, half)), inPoints(losses.slice(half))];
  return `A turn gave away ${earlier} ${unit} in your earlier games, and ${later} in the later ones.`;
}

/** @param {CareerDisplay} career */
function drawTrend({ trend, is_busy: isBusy }) {
  const most = Math.max(0.01, ...trend.map((loss) => loss ?? 0));
  const bars = trend.map((loss) => {
    const title = loss === null ? "Not reviewed yet" : `${inPoints([loss])} points a turn`;
    const bar = html("i", { title, "data-unknown": loss === null });
    bar.style.height = `${(100 * (loss ?? most)) / most}%`;
    return bar;
  });
  const top = html(
    "small",
    { hidden: trend.every((loss) => loss === null) },
    `${inPoints([most])} points`,
  );
  const label = "The chance that a turn gave away in each recent game, the latest on the right";
  const words = trendInWords(trend) + (isBusy ? " Reviewing your latest games…" : "");
  return [
    html("p", {}, html("b", {}, "Mistakes: "), words),
    html("div", { class: "rw-trend", role: "img", "aria-label": label }, ...bars, top),
  ];
}

/** @param {CareerDisplay} career */
function drawCareer(career) {
  if (!career.games) return [html("p", {}, NO_GAMES)];
  const luck = `${signed(career.luck)} armies beyond fair dice, in ${count(career.games, "game", "games")}.`;
  return [
    ...drawRating(career),
    div("rw-wins", ...Object.entries(career.wins).map(drawWins)),
    html("p", {}, html("b", {}, "Luck: "), luck),
    ...drawTrend(career),
  ];
}

/**
 * @param {Dialog} dialog
 * @param {TableState} state
 */
export function openCareer(dialog, state) {
  const [body, error] = [div("rw-career"), errorLine()];
  let suggested = "";
  const next = button("", playNext, { "data-slot": "main", hidden: true });

  function playNext() {
    state.setOption("level", suggested);
    openNewGame(dialog, state);
  }

  async function ask() {
    /** @type {CareerDisplay} */
    const career = await state.connection.request("AskCareer");
    suggested = career.suggested;
    redraw(body, career, () => drawCareer(career));
    setText(next, `Play next at ${capitalized(suggested)}`);
    set(next, { hidden: Boolean(state.room) });
    if (career.is_busy) setTimeout(() => body.isConnected && ask().catch(error.show), ASKING_TIME);
  }

  const buttons = [button("Done", dialog.close), next];
  dialog.open({ title: "Your career", kind: "career", body: [body, error.el], buttons });
  ask().catch(error.show);
}
