// Quiet sounds for dice, a conquest and your turn. They are made here, and off until switched on.

/** @import { RiskFrame } from "../messages.js" */
import { recall, remember } from "../lib/memory.js";

/** @typedef {[hertz: number, start: number, seconds: number]} Note */

const VOLUME = 0.07;
const SHORTEST_GAP = 120; // milliseconds between two of a kind
/** @type {Record<string, {wave: OscillatorType, notes: Note[]}>} */
const SOUNDS = {
  dice: { wave: "triangle", notes: [[900, 0, 0.03], [640, 0.05, 0.03], [780, 0.11, 0.03], [560, 0.15, 0.04]] },
  conquest: { wave: "triangle", notes: [[262, 0.2, 0.12], [392, 0.29, 0.22]] },
  turn: { wave: "sine", notes: [[659, 0, 0.25], [880, 0.14, 0.45]] },
}; // prettier-ignore

/** @param {AbortSignal} signal */
export function createSounds(signal) {
  /** Browsers allow sound only after a click, so it is made on first use. @type {AudioContext | undefined} */
  let audio;
  let isOn = recall("sounds") === "on";
  /** @type {Record<string, number>} */
  const playedAt = {};
  /** The last turn of the player's that has been announced. */
  let lastTurn = "";
  signal.addEventListener("abort", () => audio?.close());

  /** @param {string} name */
  function play(name) {
    if (!isOn || Date.now() - (playedAt[name] ?? 0) < SHORTEST_GAP) return;
    playedAt[name] = Date.now();
    audio ??= new AudioContext();
    audio.resume();
    for (const [frequency, start, seconds] of SOUNDS[name].notes) {
      const at = audio.currentTime + start;
      const tone = new OscillatorNode(audio, { type: SOUNDS[name].wave, frequency });
      const fade = new GainNode(audio);
      fade.gain.setValueAtTime(VOLUME, at).exponentialRampToValueAtTime(VOLUME / 100, at + seconds);
      tone.connect(fade).connect(audio.destination);
      tone.start(at);
      tone.stop(at + seconds);
    }
  }

  return {
    get isOn() {
      return isOn;
    },
    toggle() {
      isOn = !isOn;
      remember("sounds", isOn ? "on" : "off");
      play("turn");
    },
    /** @type {(frame: RiskFrame, animated: boolean, isFirst: boolean) => void} */
    follow({ move, position, me, watched, resigned, by_human: byHuman }, animated, isFirst) {
      if (move?.roll && (animated || byHuman)) {
        play("dice");
        if (move.roll.conquered) play("conquest");
      }
      const isOwn = position.turn === me && !watched && !resigned && position.winner === null;
      const turn = isOwn ? `${position.round} ${me}` : "";
      if (turn && turn !== lastTurn && !isFirst) play("turn");
      lastTurn = turn;
    },
  };
}
