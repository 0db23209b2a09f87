// The teacher's lab: the class's predictions, and its pooled rolls closing in on the exact chance.

/** @import { Run } from "../dice_lab/rolling.js" */
/** @import { PrivateDisplay, Question } from "../messages.js" */
/** @import { Shell } from "../widget_shell.js" */
import {
  LEFT,
  TOP,
  WIDTH,
  caption,
  factList,
  figure,
  label,
  section,
} from "../components/charts.js";
import { plainChoices, segments } from "../components/segments.js";
import { convergence } from "../dice_lab/rolling.js";
import { button, div, html, redraw, set, setText, svg } from "../lib/dom.js";
import { qrCode } from "../lobby/invitation.js";
import { count, finePercent, listed } from "../text/words.js";
import { questionInWords } from "./question.js";

/**
 * @typedef {object} ClassDisplay widgets/classroom.py makes it.
 * @property {string} title
 * @property {string[]} maps
 * @property {Question} question
 * @property {Run} run
 * @property {number} students
 * @property {number} predicted
 * @property {number[]} predictions In percent, once they are closed.
 * @property {number | null} median
 */

const [HEIGHT, FLOOR, BIN] = [230, 196, 5];
const MOST_NAMED = 3;

/**
 * A dot for each prediction, stacked by fives.
 * @param {number[]} predictions
 * @param {number | undefined} exact
 */
function dotPlot(predictions, exact) {
  const x = (/** @type {number} */ percent) => LEFT / 2 + (percent / 100) * (WIDTH - LEFT);
  const columns = predictions.map((percent) => BIN * Math.round(percent / BIN));
  const rows = columns.map((column, index) => index - columns.indexOf(column));
  const radius = Math.min(8, x(BIN / 2) - x(0));
  const step = Math.min(2 * radius + 1, (FLOOR - TOP - 2 * radius - 16) / Math.max(1, ...rows));
  const dots = predictions.map((percent, index) => {
    const cy = FLOOR - radius - 1 - rows[index] * step;
    return svg("circle", { "data-tone": "attack", cx: x(percent), cy, r: radius });
  });
  const ticks = [0, 20, 40, 60, 80, 100].map((tick) => label(x(tick), FLOOR + 13, `${tick}%`));
  const at = x(100 * (exact ?? 0));
  const truth = [
    svg("path", { class: "rw-exact", d: `M${at} ${TOP + 10}V${FLOOR}` }),
    label(at, TOP + 5, "exactly"),
  ];
  return figure(`The class's predictions: ${predictions.join(", ")}`, HEIGHT, [
    svg("path", { class: "rw-rule", d: `M${x(0)} ${FLOOR}H${x(100)}` }),
    ...dots,
    ...ticks,
    ...(exact === undefined ? [] : truth),
    label(x(50), HEIGHT - 4, "A dot is a student"),
  ]);
}

/** @type {(known: PrivateDisplay | null, exact: number) => string} */
function closest(known, exact) {
  const misses = (known?.students ?? []).flatMap(({ name, prediction }) =>
    prediction === null ? [] : [{ name, miss: Math.abs(prediction - 100 * exact) }],
  );
  const least = Math.min(...misses.map(({ miss }) => miss));
  const names = misses.filter(({ miss }) => miss === least).map(({ name }) => name);
  const more = names.length - MOST_NAMED;
  return listed([...names.slice(0, MOST_NAMED), ...(more > 0 ? [`${more} more`] : [])]) || "-";
}

/** @type {(shown: ClassDisplay, known: PrivateDisplay | null) => HTMLElement[]} */
function drawRolling({ run, predictions, median }, known) {
  const facts = factList([
    ["The median", median === null ? "-" : `${median}%`],
    ["The closest", run.rolls ? closest(known, run.win) : "-"],
  ]);
  const title = count(predictions.length, "prediction", "predictions");
  const predicted = section(title, dotPlot(predictions, run.win), facts);
  if (!run.rolls) return [predicted, html("p", { class: "rw-waiting" }, "Roll on your phones.")];
  const pooled = section(
    `${count(run.rolls, "roll", "rolls")} by the whole class`,
    convergence(run, median === null ? null : median / 100, "the median prediction"),
    factList([
      ["So far", finePercent(run.seen)],
      ["Exactly", finePercent(run.win)],
    ]),
  );
  const band = "At any one number of rolls, at least 95% of classes are within the gold band.";
  return [predicted, pooled, caption(`A solid line is the exact chance. ${band}`)];
}

/** @type {(shown: ClassDisplay, known: PrivateDisplay | null) => HTMLElement[]} */
function drawPredicting({ predicted, students }, known) {
  const tally = html("b", {}, `${predicted} of ${students}`);
  const words = html("small", {}, "The predictions stay hidden until the rolling begins.");
  return [
    html("p", { class: "rw-waiting", role: "status" }, tally, " have predicted", words),
    div("rw-qr", ...(known ? [qrCode(known.qr)] : [])),
  ];
}

/** @param {Shell} shell */
export function createPooledPage(shell) {
  const dice = { attack: 1, defense: 1 };
  const choices = /** @type {const} */ (["attack", "defense"]).map((side) => {
    const name = `${side === "attack" ? "Attack" : "Defense"} dice`;
    const row = segments(name, (value) => {
      dice[side] = Number(value);
      shell.drawing.request();
    });
    const show = () => row.show(plainChoices(1, 2, 3, 4, 5), dice[side]);
    return { el: div("rw-choice", html("span", {}, name), row.el), show };
  });
  let [atStake, lastAsked] = ["", 0];
  const ask = () => shell.confirm("Ask this", atStake, () => shell.ask("NextQuestion", dice));
  const start = button("Start rolling", () => shell.ask("StartRolling"), { "data-slot": "main" });
  const [asked, edits] = [html("p", { class: "rw-question" }), caption("")];
  const plots = div("rw-plots");
  const next = [
    html("b", {}, "Next question"),
    ...choices.map(({ el }) => el),
    button("Ask this", ask),
  ];
  return {
    el: div(
      "rw-class-lab",
      div("rw-asked", html("div", {}, asked, edits), start),
      plots,
      div("rw-class-options rw-footnote", ...next),
    ),
    /** @type {(shown: ClassDisplay, known: PrivateDisplay | null) => void} */
    show(shown, known) {
      const { question, predicted, run } = shown;
      const held = `${count(predicted, "prediction", "predictions")} and ${count(run.rolls, "roll", "rolls")}`;
      atStake = predicted || run.rolls ? `This question's ${held} will be dropped.` : "";
      if (question.number !== lastAsked) [dice.attack, dice.defense] = question.dice;
      lastAsked = question.number;
      choices.forEach((each) => each.show());
      set(start, { hidden: question.is_rolling });
      setText(asked, questionInWords(question));
      setText(edits, question.edits);
      const drawn = question.is_rolling ? drawRolling : drawPredicting;
      redraw(plots, [shown, known?.link, known?.students], () => drawn(shown, known));
    },
  };
}
