// A hint: asking for it, and keeping it for as long as the player follows its plan.

/** @import { Hint, RiskFrame } from "../messages.js" */
/** @import { Sketch } from "../types.js" */
/** @import { TableState } from "./table.js" */
import { compiled } from "../text/words.js";

const RETRY_TIME = 1000; // milliseconds

export class HintState {
  /** @type {Hint | null} */
  advice = null;
  isAsking = false;
  /** Since the hint was given. @type {[territory: string | null, armies: number][]} */
  #placed = [];
  #reserve = 0;
  /** @type {number | undefined} */
  #askedAt;
  #state;

  /** @param {TableState} state */
  constructor(state) {
    this.#state = state;
  }

  async ask() {
    const state = this.#state;
    if (state.puzzle) await state.openPuzzle(state.puzzle.number); // a solution is from the start
    if (this.isAsking || !state.asks || !state.frame || state.room) return;
    const at = (this.#askedAt = state.frame.number);
    this.isAsking = true;
    state.showFeedback("");
    try {
      let answer = await state.connection.request("AskHint", { at });
      while (!answer && state.frame?.number === at) {
        const share = compiled(state.latest?.compiling?.share ?? 0);
        state.showFeedback(`Hints are ${share}. This is needed only once.`);
        await new Promise((resolve) => setTimeout(resolve, RETRY_TIME));
        if (state.frame?.number === at) answer = await state.connection.request("AskHint", { at });
      }
      this.advice = state.frame?.number === at ? answer : null;
      [this.isAsking, this.#placed] = [false, []];
      state.showFeedback("");
    } catch (error) {
      this.isAsking = false;
      state.showFeedback(/** @type {Error} */ (error).message);
    }
  }

  /** @param {RiskFrame} frame A new position. */
  follow(frame) {
    const { move, position } = frame;
    if (!this.#isOnCourse(frame) || ["setup", "claim"].includes(position.phase)) this.advice = null;
    if (move?.kind === "place") this.#placed.push([move.target, move.armies ?? 0]);
    else if (!move && (position.reserve ?? 0) > this.#reserve) this.#placed.pop(); // taken back
    this.#reserve = position.reserve ?? 0;
  }

  /** @param {RiskFrame} frame */
  #isOnCourse({ position, move, me, watched }) {
    if (!this.advice || watched || position.turn !== me || position.winner !== null) return false;
    const { places, attacks, fortify } = this.advice;
    if (!places.length && !attacks.length && !fortify.length) return false;
    const hasTakenAll = attacks.every(([, name]) => position.owner[name] === me);
    if (position.phase === "fortify" || (move?.kind === "occupy" && hasTakenAll))
      return fortify.length > 0;
    if (move?.kind === "place") return places.some(([name]) => name === move.target);
    if (move?.kind === "attack") return attacks.some(([, name]) => name === move.target);
    return move?.kind !== "fortify";
  }

  /** If its plan is played, for as long as the position is the same. */
  get chances() {
    return this.#state.frame?.number === this.#askedAt ? this.advice?.chances : undefined;
  }

  /**
   * What is left of the plan.
   * @returns {Sketch | undefined}
   */
  get plan() {
    const { frame, me } = this.#state;
    if (!this.advice || !frame) return undefined;
    const [{ places, attacks, fortify }, { phase, owner }] = [this.advice, frame.position];
    /** @type {(place: [string, number]) => [string, number]} */
    const leftToPlace = ([name, armies]) => [
      name,
      this.#placed.reduce((left, [where, done]) => left - (where === name ? done : 0), armies),
    ];
    const isPlacing = ["reinforce", "setup", "claim", "deferred"].includes(phase);
    return {
      places: isPlacing ? places.map(leftToPlace).filter(([, armies]) => armies > 0) : [],
      attacks: attacks.filter(([, name]) => phase !== "fortify" && owner[name] !== me),
      fortify,
    };
  }
}
