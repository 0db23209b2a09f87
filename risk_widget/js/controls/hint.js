// The Hint button, and the advice that stays on show while the player follows it.

/** @import { Frame, Hint, Sketch } from "../types.js" */
/** @import { Session } from "../state/table.js" */
import { button, closeButton, html, set, setText } from "../lib/dom.js";
import { compiled } from "../lib/words.js";

const RETRY_TIME = 1000; // milliseconds

/** @param {Session} session */
export function createHint(session) {
  /** @type {Hint | null} */
  let hint = null;
  let isAsking = false;
  /** Since the hint was given. @type {[territory: string | null, armies: number][]} */
  let placed = [];
  let reserve = 0;
  /** @type {number | undefined} */
  let askedAt;
  const attributes = { class: "rw-button rw-hint-button", "aria-keyshortcuts": "h" };
  const opener = button("Hint", ask, { ...attributes, title: "Key: H" });
  const text = html("p", { role: "status" });
  const close = closeButton("Dismiss", () => session.choose(() => (hint = null)));
  const el = html("div", { class: "rw-notice rw-hint", hidden: true }, close, text);

  async function ask() {
    if (isAsking || !session.asks || session.room) return;
    const at = (askedAt = session.frame?.number);
    session.choose(() => (isAsking = true));
    try {
      let answer = await session.link.request("Hint", { at });
      while (!answer && session.frame?.number === at) {
        const share = compiled(session.latest?.compiling?.share ?? 0);
        session.choose(() => {}, `Hints are ${share}. This is needed only once.`);
        await new Promise((resolve) => setTimeout(resolve, RETRY_TIME));
        if (session.frame?.number === at) answer = await session.link.request("Hint", { at });
      }
      [isAsking, hint] = [false, session.frame?.number === at ? answer : null];
      placed = [];
      session.choose(() => {});
    } catch (error) {
      session.choose(() => (isAsking = false), /** @type {Error} */ (error).message);
    }
  }

  /** @param {Frame} frame */
  function isOnCourse({ position, move }) {
    if (!hint || position.turn !== session.me || position.winner !== null) return false;
    if (position.phase === "fortify") return hint.fortify.length > 0;
    const hasTakenAll = hint.attacks.every(([, name]) => position.owner[name] === session.me);
    if (move?.kind === "occupy" && hasTakenAll) return hint.fortify.length > 0;
    if (move?.kind === "place") return hint.places.some(([name]) => name === move.target);
    if (move?.kind === "attack") return hint.attacks.some(([, name]) => name === move.target);
    return move?.kind !== "fortify";
  }

  /** @type {(place: [string, number]) => [string, number]} */
  const stillToPlace = ([name, armies]) => [
    name,
    placed.reduce((left, [where, done]) => left - (where === name ? done : 0), armies),
  ];

  return {
    opener,
    el,
    ask,
    /** @param {Frame} frame A new position. */
    follow(frame) {
      if (!isOnCourse(frame) || frame.position.phase === "setup") hint = null;
      const { move, position } = frame;
      if (move?.kind === "place") placed.push([move.target, move.armies ?? 0]);
      else if (!move && position.reserve > reserve) placed.pop(); // taken back
      reserve = position.reserve;
    },
    /** If its plan is played, for as long as the position is the same. */
    get chances() {
      return session.frame?.number === askedAt ? hint?.chances : undefined;
    },
    clear: () => (hint = null),
    /**
     * What is left of the plan.
     * @returns {Sketch | undefined}
     */
    get sketch() {
      const position = session.frame?.position;
      if (!hint || !position) return undefined;
      const isPlacing = position.phase === "reinforce" || position.phase === "setup";
      return {
        places: isPlacing ? hint.places.map(stillToPlace).filter(([, armies]) => armies > 0) : [],
        attacks: hint.attacks.filter(
          ([, name]) => position.phase !== "fortify" && position.owner[name] !== session.me,
        ),
        fortify: hint.fortify,
      };
    },
    show() {
      set(opener, {
        hidden: session.isOut || Boolean(session.room),
        disabled: !session.asks,
        "aria-busy": String(isAsking),
      });
      set(el, { hidden: !hint });
      setText(text, hint?.text ?? "");
    },
  };
}
