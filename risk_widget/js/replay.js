// The entry point of Replay: the board with a scrubber. The kernel sends each step that is asked for.

/** @import { ReplayStep } from "./messages.js" */
/** @import { RenderContext } from "./types.js" */
import { createBoard } from "./board/board.js";
import { fitToWindow } from "./board/fit.js";
import { marksOfMove } from "./board/marks.js";
import { createReview } from "./coach/review.js";
import { colorsOf, paint } from "./components/colors.js";
import { createDice } from "./components/dice.js";
import { plainChoices, segments } from "./components/segments.js";
import { button, div, html, icon, redraw, set, setRichText, setText } from "./lib/dom.js";
import { createRoot } from "./lib/root.js";
import { createGoal } from "./panels/goal.js";
import { createHeader } from "./panels/header.js";
import { createLog } from "./panels/log.js";
import { createScoreboard } from "./panels/scoreboard.js";
import { displayTime } from "./state/playback.js";
import { moveHeading } from "./text/headings.js";
import { ending, isOver, nameOf, possessive } from "./text/seats.js";

const RETRY = "Play on from this position against the bots, with new dice and for practice";
const NO_RETRY = "Go to a step at which the seat under review is to move";

/**
 * Returns its root.
 * @param {RenderContext} context
 * @param {object} [table] What a table adds, when this is the review of its game.
 * @param {HTMLElement} table.back
 * @param {(string | null)[]} [table.colors]
 * @param {(step: number, seat: number) => Promise<unknown>} [table.retry]
 * @param {(seat: number) => Promise<void>} [table.practice] Makes puzzles of its mistakes.
 */
export function showReplay({ model, el, signal }, table) {
  const { root, drawing } = createRoot("Risk replay", signal, draw);
  const board = createBoard(model.get("_board"));
  const names = /** @type {string[]} */ (model.get("_seat_names"));
  const views = ["Everything", ...names.map((name) => `${possessive(name)} view`)];
  const eyes = html(
    "select",
    { "aria-label": "Show" },
    ...views.map((view) => html("option", {}, view)),
  );
  eyes.addEventListener("change", () => {
    model.set("eyes", eyes.selectedIndex ? eyes.selectedIndex - 1 : null);
    model.save_changes();
  });
  let refusal = "";
  const tryAgain = () =>
    table?.retry?.(current().step, model.get("seat")).catch((error) => {
      refusal = error.message;
      drawing.request();
    });
  const retry = button("Retry from here", tryAgain, {
    class: "rw-button rw-hint-button",
    "data-slot": "main",
    hidden: !table?.retry,
  });
  const [header, goal] = [createHeader(eyes, retry, table?.back ?? ""), createGoal(board.light)];
  const scoreboard = createScoreboard();
  const log = createLog();
  const dice = createDice();
  const heading = html("span", { class: "rw-title", "aria-live": "polite" });
  const counter = html("span", { class: "rw-aside" });
  const lastStep = model.get("last_step");
  const slider = html("input", { type: "range", min: 0, max: lastStep, "aria-label": "Step" });
  /** @type {number[]} */
  const turns = model.get("_turn_steps");
  let isPlaying = false;
  let timer = 0;
  /** Whether the step on show has yet to be animated. */
  let isNewStep = true;

  /** @param {number} step */
  function goTo(step) {
    model.set("step", Math.max(0, Math.min(lastStep, step)));
    model.save_changes();
  }

  /** @param {boolean} now */
  function setPlaying(now) {
    isPlaying = now;
    clearTimeout(timer);
    drawing.request();
    if (now) goTo(model.get("step") < lastStep ? model.get("step") + 1 : 0);
  }

  /** @param {(step: number) => number} next */
  function jump(next) {
    setPlaying(false);
    goTo(next(model.get("step")));
  }

  /** @type {[label: string, key: string, path: string, next: (step: number) => number][]} */
  const jumps = [
    ["Start", "Home", "M3 3v10M13 3 6 8l7 5z", () => 0],
    [
      "Previous turn",
      "PageUp",
      "m8 3-5 5 5 5m5-10L8 8l5 5",
      (step) => turns.findLast((turn) => turn < step) ?? 0,
    ],
    ["Step back", "ArrowLeft", "m10.5 3-5 5 5 5", (step) => step - 1],
    ["Step forward", "ArrowRight", "m5.5 3 5 5-5 5", (step) => step + 1],
    [
      "Next turn",
      "PageDown",
      "m3 3 5 5-5 5M8 3l5 5-5 5",
      (step) => turns.find((turn) => turn > step) ?? lastStep,
    ],
    ["End", "End", "M13 3v10M3 3l7 5-7 5z", () => lastStep],
  ];
  const buttons = jumps.map(([label, , path, next]) =>
    button(icon(path), () => jump(next), {
      "aria-label": label,
      title: label,
      "data-repeats": true,
    }),
  );
  const play = button("Play", () => setPlaying(!isPlaying), { "data-slot": "main" });
  slider.addEventListener("input", () => jump(() => slider.valueAsNumber));
  root.addEventListener("keydown", (event) => {
    if (event.defaultPrevented || event.target instanceof HTMLSelectElement) return;
    const next = jumps.find(([, key]) => key === event.key)?.[3];
    if (board.onKey(event)) event.preventDefault();
    else if (next) {
      event.preventDefault();
      jump(next);
    }
  });

  /** @param {number} seat */
  function chooseSeat(seat) {
    model.set("seat", seat);
    model.save_changes();
  }

  // A saved page has the review of one seat, or none.
  const isSaved = Boolean(model.get("_is_saved"));
  const review = createReview({
    goTo(step) {
      jump(() => step);
      header.el.scrollIntoView({ block: "nearest" }); // on a phone, the map is far above
    },
    chooseSeat: isSaved ? null : chooseSeat,
    practice: table?.practice,
  });
  const verdict = html("div", { class: "rw-notice rw-hint rw-verdict", role: "status" });

  const plans = segments("Plans on the map", (value) => {
    plansShown = value;
    drawing.request();
  });
  const sentences = html("div");
  let plansShown = "both";
  verdict.append(sentences, plans.el);

  /** @returns {ReplayStep} */
  const current = () => model.get("_moment");

  function onStep() {
    const { step, move } = current();
    [isNewStep, refusal] = [true, ""];
    drawing.request();
    clearTimeout(timer);
    if (isPlaying && step < lastStep)
      timer = setTimeout(() => goTo(step + 1), displayTime(move, "normal"));
    else setPlaying(false);
  }

  function draw() {
    const { step, position, move: last, log: lines } = current();
    const mistake = review.show(model.get("_review"), model.get("seat"), step, position, names);
    const move = mistake ? null : last; // which ended the turn before
    const seat = position.winner ?? move?.seat ?? position.turn;
    const title = isOver(position)
      ? ending(position)
      : `${possessive(nameOf(position, seat))} turn`;
    const phase = isOver(position) ? null : (move?.phase ?? position.phase);
    header.show({ seat, title, tone: null, phase, instruction: refusal, round: position.round });
    const canRetry = position.to_move === model.get("seat") && !isOver(position);
    set(retry, { disabled: !canRetry, title: canRetry ? RETRY : NO_RETRY });
    const { rules } = position;
    paint(root, colorsOf(rules.teams, table?.colors));
    set(eyes, { hidden: !rules.fog && rules.goal !== "missions" && model.get("eyes") === null });
    eyes.selectedIndex = (model.get("eyes") ?? -1) + 1;
    goal.show(position, current());
    scoreboard.show(position, seat);
    const idle = mistake
      ? "The turn begins"
      : step
        ? "On to the next step"
        : "The starting position";
    const words = move ? moveHeading(move, position) : [idle];
    setRichText(heading, words);
    const better = plansShown === "played" ? undefined : mistake?.better;
    const played = plansShown === "better" ? undefined : mistake?.played;
    board.show(position, marksOfMove(move), better, played);
    plans.show(plainChoices("both", "played", "better"), plansShown);
    set(verdict, { hidden: !mistake });
    redraw(sentences, mistake ?? null, () => [
      html("p", { class: "rw-reason" }, mistake?.reason ?? ""),
      html("p", { class: "rw-as-played" }, html("b", {}, "Played: "), mistake?.played.text ?? ""),
      html("p", {}, html("b", {}, "Better: "), mistake?.better.text ?? ""),
    ]);
    setText(counter, `Step ${step} of ${lastStep}`);
    setText(play, isPlaying ? "Pause" : "Play");
    slider.valueAsNumber = model.get("step");
    set(dice.el, { hidden: !last?.roll });
    if (last?.roll) dice.show(last.roll, position, step);
    if (!isNewStep) return;
    isNewStep = false;
    if (move) board.animate(move, true);
    log.add(lines, true);
    log.scroll();
  }

  const controls = div(
    "rw-actions",
    div("rw-headline", heading, counter),
    div("rw-middle", dice.el),
    div("rw-inputs", div("rw-field rw-amount", slider)),
    div("rw-buttons", ...buttons.slice(0, 3), play, ...buttons.slice(3)),
  );
  const footer = div("rw-footer rw-replay", scoreboard.el, controls, verdict, log.el);
  const below = isSaved && !model.get("_review").moments ? [footer] : [footer, review.el];
  root.append(div("rw-page", header.el, div("rw-center", goal.el, board.el), ...below));
  el.append(root);
  model.on("change:_moment", onStep);
  for (const trait of ["step", "seat", "_review"]) model.on(`change:${trait}`, drawing.request);
  signal.addEventListener("abort", () => clearTimeout(timer));
  draw();
  fitToWindow(root, signal);
  model.send({ type: "Hello", id: "hello", view: "replay" });
  // Colab delivers the review's progress only when it is asked for.
  const ask = () => model.get("_review").is_busy && model.send({ type: "Ping", id: "ping" });
  const asking = setInterval(ask, 1000);
  signal.addEventListener("abort", () => clearInterval(asking));
  return root;
}

export default { render: (/** @type {RenderContext} */ context) => void showReplay(context) };
