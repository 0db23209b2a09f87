// Under a replay: the chances through the game, one seat's costliest turns, and the dice.

/** @import { Mistake, Moment, Position, Review } from "../messages.js" */
import { button, div, html, redraw, set, setText, svg } from "../lib/dom.js";
import { nameOf } from "../text/seats.js";
import { compiled, count, percent, sum } from "../text/words.js";

const HEIGHT = 100;

/** @param {number} share */
const points = (share) => count(Math.round(100 * Math.abs(share)), "point", "points");

/**
 * One band a seat, stacked to 100%. The horizontal unit is the replay's step.
 * @param {Moment[]} moments
 */
function drawBands(moments) {
  /** @type {(seats: number) => string[]} */
  const edge = (seats) =>
    moments.map(({ step, chances }) => `${step},${HEIGHT * (1 - sum(chances.slice(0, seats)))}`);
  return moments[0].chances.map((_, seat) =>
    svg("polygon", {
      "data-seat": seat,
      points: [...edge(seat + 1), ...edge(seat).reverse()].join(" "),
    }),
  );
}

/**
 * Fades the turns in which a bot had the seat, since those are not judged.
 * @param {Moment[]} moments
 */
function drawStandIn(moments) {
  const boxes = moments
    .slice(0, -1)
    .flatMap(({ step, has_stand_in: hasStandIn }, index) =>
      hasStandIn ? `M${step} 0H${moments[index + 1].step}V${HEIGHT}H${step}z` : [],
    );
  return boxes.length ? [svg("path", { class: "rw-stand-in", d: boxes.join("") })] : [];
}

/**
 * A line that may wrap only between its items.
 * @param {string[]} items
 */
const unbroken = (items) => items.map((item) => item.replaceAll(" ", "\u00a0")).join("\u00a0· ");

/** @param {() => Promise<void>} findPuzzles It takes a few seconds. */
function createPracticeButton(findPuzzles) {
  const label = "Make puzzles";
  const el = button(label, async () => {
    if (el.ariaBusy) return;
    set(el, { "aria-busy": "true" });
    setText(el, "Making puzzles…");
    const failure = await findPuzzles().catch((error) => error.message);
    set(el, { "aria-busy": false });
    setText(el, failure ? `${failure} Try again` : label);
  });
  el.classList.add("rw-hint-button");
  return el;
}

/**
 * @param {object} page
 * @param {(step: number) => void} page.goTo
 * @param {((seat: number) => void) | null} page.chooseSeat
 * @param {(seat: number) => Promise<void>} [page.practice]
 */
export function createReview({ goTo, chooseSeat, practice }) {
  const [bands, cursor] = [svg("g"), svg("line", { y2: HEIGHT })];
  const chart = svg("svg", { preserveAspectRatio: "none", role: "img" }, bands, cursor);
  const caption = html("span", { class: "rw-chart-caption" });
  const key = html("small", { hidden: true }, "A stand-in had the seat in the faded part.");
  const seats = html("select", { "aria-label": "Seat to review", disabled: !chooseSeat });
  const progress = html("progress", { max: 1, "aria-label": "Review" });
  const note = html("p");
  const [list, puzzles] = [div("rw-mistakes"), html("span")];
  seats.addEventListener("change", () => chooseSeat?.(seats.selectedIndex));
  chart.addEventListener("click", (event) => {
    const { left, width } = chart.getBoundingClientRect();
    const step = ((event.clientX - left) / width) * chart.viewBox.baseVal.width;
    goTo(Math.round(chart.viewBox.baseVal.x + step));
  });
  const el = html(
    "div",
    { class: "rw-review", role: "group", "aria-label": "Review" },
    div(
      "rw-chart",
      div("rw-headline", html("b", {}, "Chance to win"), caption),
      progress,
      chart,
      key,
    ),
    html(
      "div",
      {},
      div("rw-review-of", html("label", {}, html("b", {}, "Review of "), seats), puzzles),
      note,
      list,
    ),
  );

  /**
   * @param {Review} review
   * @param {string} name
   * @param {number} seat
   */
  function noteOf({ error, dice, mistakes, progress: done, compiling }, name, seat) {
    if (error) return error;
    if (compiling !== undefined)
      return `The search is ${compiled(compiling)}. Only the first review waits for this.`;
    const [whose, whom] = name === "You" ? ["your", "you"] : [`${name}'s`, name];
    if (!dice) return done === null ? "Getting ready…" : "Going over the game…";
    const luck = Math.round(100 * dice[seat])
      ? `The dice ${dice[seat] < 0 ? "lowered" : "raised"} ${whose} chance by ${points(dice[seat])}.`
      : `The dice made no difference to ${whom}.`;
    return `${luck} ${mistakes?.length ? "The costliest turns:" : "No single turn stands out as a mistake."}`;
  }

  return {
    el,
    /**
     * @param {Review} review
     * @param {number} seat
     * @param {number} step
     * @param {Position} position
     * @param {string[]} names
     * @returns {Mistake | undefined} The one that begins at this step.
     */
    show(review, seat, step, position, names) {
      const mistakes = review.mistakes ?? [];
      const moments = review.moments ?? [];
      redraw(seats, names, () => names.map((name) => html("option", {}, name)));
      seats.selectedIndex = seat;
      set(progress, {
        hidden: moments.length > 0 || Boolean(review.error),
        value: review.progress ?? review.compiling,
      });
      const first = moments[0]?.step ?? 0;
      const width = Math.max(1, (moments.at(-1)?.step ?? 0) - first);
      const now = moments.findLast((moment) => moment.step <= step) ?? moments[0];
      const words = now?.chances.flatMap((chance, each) =>
        chance ? `${nameOf(position, each)}: ${percent(chance)}` : [],
      );
      setText(caption, words && position.winner === null ? unbroken(words) : "");
      set(chart, {
        hidden: !moments.length,
        viewBox: `${first} 0 ${width} ${HEIGHT}`,
        "aria-label": "Each seat's chance to win, through the game",
      });
      redraw(bands, moments, () =>
        moments.length ? [...drawBands(moments), ...drawStandIn(moments)] : [],
      );
      set(key, { hidden: !bands.querySelector(".rw-stand-in") });
      set(cursor, { x1: step, x2: step });
      setText(note, noteOf(review, names[seat], seat));
      redraw(list, mistakes, () =>
        mistakes.map((each) =>
          button(`Round ${each.round}: −${points(each.loss)}`, () => goTo(each.step)),
        ),
      );
      redraw(puzzles, mistakes, () =>
        practice && mistakes.length ? [createPracticeButton(() => practice(seat))] : [],
      );
      mistakes.forEach((each, index) =>
        set(list.children[index], { "aria-current": each.step === step && "true" }),
      );
      return mistakes.find((each) => each.step === step);
    },
  };
}
