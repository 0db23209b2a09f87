// The state of one view of the table: what is on show, what the player may do, and doing it.

/** @import { BoardDisplay, RiskFrame, Roll, TableUpdate } from "../messages.js" */
/** @import { Ask, Model } from "../types.js" */
/** @import { Health } from "../transport/connection.js" */
import { blankOf, isEliminated, isOver, nameOf } from "../text/seats.js";
import { createConnection } from "../transport/connection.js";
import { Choices } from "./choices.js";
import { HintState } from "./hint.js";
import { createPlayback } from "./playback.js";

const FEEDBACK_TIME = 5000; // milliseconds before the instruction comes back

/**
 * What the state tells the page that draws it.
 * @typedef {object} Page
 * @property {() => void} onNewGame
 * @property {(frame: RiskFrame, animated: boolean, isFirst: boolean) => void} onFrame
 * @property {(update: TableUpdate) => void} onUpdate
 * @property {() => void} onChange
 */

/** @type {(a: BoardDisplay | null, b: BoardDisplay | null) => boolean} */
export const isSameBoard = (a, b) => a === b || JSON.stringify(a) === JSON.stringify(b);

export class TableState {
  /** The frame on show. @type {RiskFrame | null} */
  frame = null;
  /** The kernel's latest update, which may be ahead of the frame. @type {TableUpdate | null} */
  latest = null;
  /** The map of the latest snapshot. @type {BoardDisplay | null} */
  board = null;
  /** @type {Health} */
  health = "live";
  choices = new Choices();
  hint = new HintState(this);
  /** The dice on the table. @type {{roll: Roll, target: string | null, number: number} | null} */
  lastRoll = null;
  /** Shown for a while in place of the instruction, such as why a click did nothing. */
  feedback = "";
  /** Whether the player has no seat, or has chosen to watch on after a defeat. */
  isWatching = false;
  /** Clicks that wait for the one before to be answered. @type {[string, number][]} */
  #placements = [];
  /** The number of the position that the last move answered. @type {number | null} */
  #sentAt = null;
  #answered = "";
  #game = "";
  #updatedAt = 0;
  #feedbackTimer = 0;
  #page;

  /**
   * @param {Model} model
   * @param {AbortSignal} signal
   * @param {Page} page
   */
  constructor(model, signal, page) {
    this.model = model;
    this.#page = page;
    this.playback = createPlayback({
      show: (frame, animated) => this.#show(frame, animated),
      onPause: () => this.#afterFrames(),
      speed: () => model.get("speed"),
      isHeld: () => this.isOut && !this.isWatching,
    });
    this.connection = createConnection(
      model,
      signal,
      (update) => this.#receive(update),
      (health) => {
        this.health = health;
        page.onChange();
      },
    );
    signal.addEventListener("abort", () => {
      this.playback.clear();
      clearTimeout(this.#feedbackTimer);
    });
  }

  get me() {
    return this.frame?.me ?? 0;
  }

  /** Online only. */
  get room() {
    return this.latest?.room;
  }

  /** At a table of puzzles only. */
  get puzzle() {
    return this.latest?.puzzle;
  }

  /** Each bot's, by seat. */
  get styles() {
    return this.room?.seats.map((seat) => seat.style ?? null) ?? this.latest?.styles ?? [];
  }

  get canReview() {
    const { room, frame, latest } = this;
    return room ? Boolean(frame && isOver(frame.position)) : Boolean(latest?.can_review);
  }

  get isInLobby() {
    return this.room?.started === false;
  }

  get isClub() {
    return typeof this.room?.starts_at === "number";
  }

  /** Whether nothing more can be asked. */
  get isCutOff() {
    return this.health === "dead" || Boolean(this.latest?.is_final);
  }

  get secondsToDefend() {
    const left = this.room?.seconds_to_defend ?? null;
    return left === null
      ? null
      : Math.max(0, Math.ceil(left - (Date.now() - this.#updatedAt) / 1000));
  }

  /** Online, the room says so first: a resignation out of turn makes no frame. */
  get hasResigned() {
    const { room, frame } = this;
    return Boolean(room && room.me !== null ? room.seats[room.me].has_resigned : frame?.resigned);
  }

  get isPlaying() {
    const isSeated = !this.isOut || Boolean(this.latest?.screen);
    return this.frame !== null && !isOver(this.frame.position) && isSeated;
  }

  /** The seat for which a shared screen waits, once the page has caught up. */
  get nextPlayer() {
    return this.playback.isIdle && !this.isCutOff ? (this.latest?.screen?.next ?? null) : null;
  }

  /** Of a timed turn. Null while no timer runs, and undefined in a game without one. */
  get secondsLeft() {
    const { timer, deadline, paused_at: pausedAt, now = 0 } = this.room ?? {};
    if (!timer) return undefined;
    return deadline ? deadline - (pausedAt ?? now + (Date.now() - this.#updatedAt) / 1000) : null;
  }

  get isOut() {
    const { frame } = this;
    if (!frame) return false;
    return frame.watched || this.hasResigned || isEliminated(frame.position, this.me);
  }

  /** What the player may do: nothing until the page has caught up. */
  get prompt() {
    const isCurrent = this.playback.isIdle && !this.isCutOff;
    return isCurrent && this.frame ? (this.latest?.prompt ?? null) : null;
  }

  get asks() {
    return this.prompt?.asks ?? null;
  }

  /** The move being animated, if there is one. */
  get move() {
    return this.playback.isShowingMove ? (this.frame?.move ?? null) : null;
  }

  /** @param {TableUpdate} update */
  #receive(update) {
    [this.latest, this.#updatedAt] = [update, Date.now()];
    this.#page.onUpdate(update);
    if (update.board) {
      this.playback.clear();
      [this.frame, this.#sentAt, this.#placements] = [null, null, []];
      // A view that has only reconnected keeps its choices and its dialog.
      const game = update.room ? `room ${update.room.games}` : `solo ${update.game}`;
      if (game !== this.#game) this.#begin(game);
      if (!isSameBoard(update.board, this.board)) this.board = update.board;
    }
    const shown = this.frame?.number ?? -1;
    this.playback.add(update.frames.filter((frame) => frame.number > shown));
    const [asks, isTimed] = [update.prompt?.asks, typeof update.room?.timer === "number"];
    if (update.room && (asks === "defend" || (asks && isTimed))) this.playback.skip(); // time is running
  }

  /** @param {string} game */
  #begin(game) {
    [this.#game, this.choices, this.hint.advice] = [game, new Choices(), null];
    [this.lastRoll, this.isWatching, this.#answered] = [null, false, ""];
    this.#page.onNewGame();
  }

  /**
   * @param {RiskFrame} frame
   * @param {boolean} animated
   */
  #show(frame, animated) {
    const isFirst = this.frame === null;
    const { move, number, me, watched } = frame;
    // The next player at a shared screen must find nothing of the last one's turn.
    if (this.frame && (me !== this.frame.me || watched !== this.frame.watched))
      [this.lastRoll, this.choices, this.hint.advice] = [null, new Choices(), null];
    this.frame = frame;
    this.feedback = "";
    this.isWatching ||= frame.watched;
    if (move?.roll) this.lastRoll = { roll: move.roll, target: move.target, number };
    else if (move && move.kind !== "occupy") this.lastRoll = null;
    this.hint.follow(frame);
    this.#page.onFrame(frame, animated, isFirst);
  }

  #afterFrames() {
    // Online, a seat that comes back from a bot is asked anew in the same position.
    const question = `${this.frame?.number} ${this.asks}`;
    if (this.prompt && this.frame && this.#answered !== question) {
      this.#answered = question;
      this.choices.carryOver(this.prompt, this.frame);
      this.#askOdds();
    }
    this.#placeNext();
    this.#page.onChange();
  }

  /**
   * @param {"Play" | "Undo"} type
   * @param {{action: object}} [fields]
   */
  async #send(type, fields) {
    if (this.#isBusy || !this.prompt || !this.frame) return;
    const at = (this.#sentAt = this.frame.number);
    try {
      await this.connection.request(type, { at, ...fields });
    } catch (error) {
      [this.#sentAt, this.#placements] = [null, []];
      this.showFeedback(/** @type {Error} */ (error).message);
    }
  }

  /** One move a position: the next can go as soon as this one's result is on show. */
  get #isBusy() {
    return this.#sentAt === this.frame?.number;
  }

  /**
   * @param {string} type The name of an action.
   * @param {object} [fields]
   */
  play(type, fields = {}) {
    this.#send("Play", { action: { type, ...fields } });
  }

  /**
   * A request whose refusal is shown in place of the instruction.
   * @type {Ask}
   */
  ask(type, fields) {
    return this.connection.request(type, fields).catch((error) => this.showFeedback(error.message));
  }

  /** @param {number} number */
  openPuzzle(number) {
    return this.ask("OpenPuzzle", { number });
  }

  undo() {
    if (this.prompt?.can_undo) this.#send("Undo");
  }

  #placeNext() {
    const next = this.#isBusy ? undefined : this.#placements.shift();
    if (!next) return;
    const [territory, armies] = next;
    const most = this.prompt?.place?.[territory];
    if (most) this.play("Place", { territory, armies: Math.min(armies, most) });
    else this.#placements = [];
  }

  /**
   * Changes a choice that stays on the page.
   * @param {(choices: Choices) => void} change
   */
  choose(change) {
    change(this.choices);
    this.showFeedback("");
  }

  /** @param {string} feedback With none, the instruction comes back. */
  showFeedback(feedback) {
    this.feedback = feedback;
    clearTimeout(this.#feedbackTimer);
    if (feedback) this.#feedbackTimer = setTimeout(() => this.showFeedback(""), FEEDBACK_TIME);
    this.#askOdds();
    this.#page.onChange();
  }

  /** The prompt has the odds for keeping one army. Any others are asked for. */
  async #askOdds() {
    const { choices } = this;
    const { from: source, keep, prompt } = choices;
    const [target] = Object.keys(choices.source?.targets ?? {});
    if (this.asks !== "attack" || !source || !target || keep === 1 || choices.keepChances) return;
    const odds = await this.connection.request("Odds", { source, target, keep }).catch(() => null);
    const isSame = choices.from === source && choices.keep === keep;
    if (odds && isSame && choices.prompt === prompt) {
      choices.keepChances = odds.targets;
      this.#page.onChange();
    }
  }

  /**
   * A click on a territory.
   * @param {string} name
   * @param {boolean} all Whether to place every army.
   */
  pick(name, all) {
    const { prompt, asks, frame } = this;
    if (!frame) return;
    const [owner, blank] = [frame.position.owner[name], blankOf(frame.position, name)];
    const holder = owner === this.me ? "you" : nameOf(frame.position, owner);
    const whose = blank
      ? `${name} is ${blank === "fog" ? "in the fog" : blank}`
      : `${name} belongs to ${holder}`;
    if (prompt?.capitals?.includes(name)) this.choose((choices) => choices.select(name));
    else if (prompt?.place?.[name]) {
      if (asks === "claim" && this.#isBusy) return; // a second click would take the next turn
      this.#placements.push([name, all ? Infinity : this.choices.batch]);
      this.#placeNext();
    } else if (prompt?.place || prompt?.capitals || (asks && blank)) {
      const reason = prompt?.must_trade
        ? "Trade a set first."
        : `${whose}. Pick a ringed territory.`;
      this.showFeedback(reason);
    } else if (prompt?.sources) {
      const reason =
        asks === "attack" && owner !== this.me
          ? `None of your armies can attack ${name}.`
          : `You cannot ${asks} ${asks === "fortify" && this.choices.from ? "to" : "from"} ${name}.`;
      this.showFeedback(this.choices.pick(name) ? "" : `${reason} Pick a ringed territory.`);
    }
  }

  watchOn() {
    this.isWatching = true;
    this.playback.resume();
  }

  /**
   * @param {string} trait
   * @param {unknown} value
   */
  setOption(trait, value) {
    this.model.set(trait, value);
    if (this.health !== "dead") this.model.save_changes();
  }
}
