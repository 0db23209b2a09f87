// A finished game's review, in the table's place. It is Replay's page, fed by requests.

/** @import { ReplayOutline, Review } from "../messages.js" */
/** @import { TableState } from "../state/table.js" */
import { button, focusIn, leaveFullScreen, set } from "../lib/dom.js";
import { plainModel } from "../lib/model.js";
import { showReplay } from "../replay.js";

const ASKING_TIME = 500; // milliseconds
const BETWEEN_STEPS = 70; // or a broker would hang up on a slider that is dragged

const pause = (time = ASKING_TIME) => new Promise((resolve) => setTimeout(resolve, time));

/**
 * Keeps a replay's model up to date with its step, its eyes and its seat.
 * @param {import("../types.js").Model} model
 * @param {import("../types.js").Ask} request
 * @param {AbortSignal} signal
 */
function follow(model, request, signal) {
  const fail = (/** @type {Error} */ error) => model.set("_review", { error: error.message });
  const wanted = () => ({ step: model.get("step"), eyes: model.get("eyes") });
  let [isAsking, reviews] = [false, 0];

  /** One request at a time, however fast the slider moves. One that fails is made again. */
  async function askStep() {
    if (isAsking || signal.aborted) return;
    isAsking = true;
    const asked = wanted();
    const moment = await request("AskStep", asked).catch(() => null);
    if (moment) model.set("_moment", moment);
    await pause(moment ? BETWEEN_STEPS : ASKING_TIME);
    isAsking = false;
    if (!moment || JSON.stringify(asked) !== JSON.stringify(wanted())) askStep();
  }

  async function askReview() {
    const [number, seat] = [++reviews, model.get("seat")];
    model.set("_review", { is_busy: true, progress: null });
    while (!signal.aborted) {
      /** @type {Review} */
      const review = await request("AskReview", { seat });
      if (number !== reviews) return;
      model.set("_review", review);
      const worst = review.mistakes?.[0];
      if (worst && number === 1 && !model.get("step")) model.set("step", worst.step);
      if (!review.is_busy) return;
      await pause();
    }
  }

  for (const trait of ["step", "eyes"]) model.on(`change:${trait}`, askStep);
  model.on("change:seat", () => askReview().catch(fail));
  askReview().catch(fail);
}

/**
 * @param {HTMLElement} table Its root, which is hidden meanwhile.
 * @param {TableState} state
 * @param {AbortSignal} signal
 */
export function createReviewPage(table, state, signal) {
  const { request } = state.connection;
  /** @type {AbortController | null} */
  let opened = null;
  /** @type {HTMLElement | null} */
  let root = null;
  /** Where the last retry began, to come back to. */
  let retried = { step: 0, seat: 0, lastStep: -1 };

  function close() {
    const hadFocus = root && focusIn(root);
    opened?.abort();
    root?.remove();
    [opened, root] = [null, null];
    set(table, { hidden: false });
    if (hadFocus) table.focus({ preventScroll: true });
  }

  /** @param {AbortSignal} until */
  async function show(until) {
    /** @type {ReplayOutline | null} */
    let outline = await request("AskOutline");
    while (!outline && !until.aborted) outline = await pause().then(() => request("AskOutline"));
    if (!outline) return;
    const lastStep = outline.last_step;
    const place = lastStep === retried.lastStep ? retried : { step: 0, seat: state.me };
    const moment = await request("AskStep", { step: place.step });
    const el = /** @type {HTMLElement} */ (table.parentElement);
    await leaveFullScreen(el);
    if (until.aborted) return;
    const isGuest = Boolean(state.model.get("_guest"));
    const traits = {
      step: place.step,
      last_step: lastStep,
      seat: place.seat,
      eyes: null,
      _board: state.board,
      _moment: moment,
      _seat_names: outline.names,
      _turn_steps: outline.turn_steps,
    };
    const { model } = plainModel(traits, () => {});
    follow(model, request, until);
    const back = button("Back to the game", close, { class: "rw-button rw-hint-button" });
    /** @type {(step: number, seat: number) => Promise<unknown>} */
    const retry = (step, seat) => {
      retried = { step, seat, lastStep };
      return request("Retry", { step, seat });
    };
    const practice = async (/** @type {number} */ seat) => {
      while (!until.aborted && !(await request("ShowPuzzles", { seat }))) await pause();
    };
    const colors = state.room?.seats.map((seat) => seat.color);
    set(table, { hidden: true });
    root = showReplay(
      { model, el, signal: until },
      isGuest ? { back, colors } : { back, colors, retry, practice },
    );
    root.focus({ preventScroll: true });
  }

  signal.addEventListener("abort", close);
  return {
    close,
    open() {
      if (opened) return;
      opened = new AbortController();
      show(opened.signal).catch((error) => {
        close();
        state.showFeedback(error.message);
      });
    },
  };
}
