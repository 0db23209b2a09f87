// The kernel plays the bots' turns at full speed. Here their frames are shown at a human pace.

/** @import { Move, RiskFrame } from "../messages.js" */

const MOST_QUEUED = 5000;
const MILLISECONDS = {
  place: 550,
  claim: 350,
  scatter: 600,
  trade: 1000,
  attack: 850,
  occupy: 300,
  fortify: 750,
};

/** @type {Record<string, number>} */
export const SPEEDS = { slow: 2, normal: 1, fast: 0.35, instant: 0 };

/**
 * How long a move stays on the board.
 * @param {Move | null} move
 * @param {string} speed
 */
export function displayTime(move, speed) {
  return move ? MILLISECONDS[move.kind] * SPEEDS[speed] : 0;
}

/**
 * @param {object} page
 * @param {(frame: RiskFrame, animated: boolean) => void} page.show
 * @param {() => void} page.onPause Called whenever it stops to wait, or has shown everything.
 * @param {() => string} page.speed
 * @param {() => boolean} page.isHeld Whether to stay on the present frame.
 */
export function createPlayback({ show, onPause, speed, isHeld }) {
  /** @type {RiskFrame[]} */
  let queue = [];
  let timer = 0;
  let isSkipping = false;
  let isLive = false;

  function advance() {
    stopWaiting();
    while (queue.length && !isHeld()) {
      const frame = /** @type {RiskFrame} */ (queue.shift());
      // People click faster than the bots' moves are shown, and the page must keep up with them.
      const pace = frame.is_live && queue.length ? "instant" : speed();
      const pause = frame.by_human || isSkipping ? 0 : displayTime(frame.move, pace);
      isLive = Boolean(frame.is_live);
      show(frame, pause > 0 || (frame.by_human && !isSkipping));
      if (pause) {
        timer = setTimeout(advance, pause);
        break;
      }
    }
    if (isHeld()) isSkipping = false;
    onPause();
  }

  function stopWaiting() {
    clearTimeout(timer);
    timer = 0;
  }

  return {
    /** Whether the page has caught up with the kernel. */
    get isIdle() {
      return !timer && !queue.length;
    },
    /** Whether a move is being kept on show. */
    get isShowingMove() {
      return timer !== 0;
    },
    /** @param {RiskFrame[]} frames */
    add(frames) {
      queue = [...queue, ...frames].slice(-MOST_QUEUED);
      // A move from a cell or another view means that the player is already past the rest.
      const latestOwn = queue.findLastIndex((frame) => frame.by_human);
      if (latestOwn >= 0) {
        queue.splice(0, latestOwn).forEach((frame) => show(frame, false));
        isSkipping = false;
        stopWaiting();
      }
      if (timer && !(isLive && queue.length)) onPause();
      else advance();
    },
    /** Shows no more animation until the player's next move. */
    skip() {
      isSkipping = true;
      advance();
    },
    resume: advance,
    clear() {
      stopWaiting();
      [queue, isSkipping] = [[], false];
    },
  };
}
