// The dialog that tests whether the deal decides a game on the map.

/** @import { BalanceDisplay } from "../messages.js" */
/** @import { Shell } from "../widget_shell.js" */
import { errorLine } from "../components/dialog.js";
import { plainChoices, segments } from "../components/segments.js";
import { button, div, html, redraw, set, setText } from "../lib/dom.js";
import { count, percent } from "../text/words.js";
import { problemList } from "./problems.js";

const POLL_TIME = 300; // milliseconds
const LEAST_FOR_FOUR = 24; // territories. A smaller map is taken to be for duels.

/** @param {BalanceDisplay} test */
function summary({ games, seats, rounds, share_done: share }) {
  if (!games) return "Getting the bots ready…";
  const played = `${count(games, "game", "games")} between Greedy bots${share < 1 ? " so far" : ""}`;
  const length =
    rounds === null ? "" : `, of about ${count(Math.round(rounds), "round", "rounds")}`;
  return `${played}${length}. A fair share of the wins is ${percent(1 / seats)}.`;
}

/**
 * @param {Shell} shell
 * @param {number} territories
 * @param {(names: string[]) => void} visit
 */
export function openBalance({ dialog, request }, territories, visit) {
  const [error, progress, findings] = [errorLine(), html("progress"), html("ol")];
  const [about, verdict] = [html("p"), html("b", { role: "status" })];
  const warnings = problemList((names) => (dialog.close(), visit(names)));
  const seats = segments("Seats", run);
  /** Only the latest test is followed. */
  let latest = 0;

  /** @param {BalanceDisplay} test */
  function show(test) {
    const isDone = test.share_done >= 1;
    set(progress, { value: test.share_done, hidden: isDone });
    setText(about, summary(test));
    redraw(findings, test.findings, () =>
      test.findings.map(({ text, edge }) => html("li", {}, text, " ", html("small", {}, edge))),
    );
    const outcome = test.warnings.length
      ? "These decide more games than on the classic world:"
      : "Nothing clearly decides more games than on the classic world.";
    setText(verdict, isDone ? outcome : "");
    warnings.show(isDone ? test.warnings : []);
    return isDone;
  }

  /** @param {number} number */
  async function run(number) {
    const mine = ++latest;
    const isWanted = () => mine === latest && about.isConnected;
    seats.show(plainChoices(...[2, 3, 4, 5, 6].filter((each) => each <= territories)), number);
    setText(error.el, "");
    try {
      await request("TestBalance", { seats: number });
      while (isWanted()) {
        const test = await request("AskBalance");
        if (!test || !isWanted() || show(test)) return;
        await new Promise((resolve) => setTimeout(resolve, POLL_TIME));
      }
    } catch (problem) {
      error.show(/** @type {Error} */ (problem));
    }
  }

  set(progress, { "aria-label": "Games played" });
  dialog.open({
    title: "Test balance",
    kind: "balance",
    body: [div("rw-option", "Seats", seats.el), about, progress, findings, verdict, warnings.el],
    footer: [error.el],
    buttons: [button("Close", dialog.close)],
  });
  run(territories < LEAST_FOR_FOUR ? 2 : 4);
}
