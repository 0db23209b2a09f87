// Whose turn it is, the turn's steps, one line of instruction, and the round.

/** @import { Compiling } from "../messages.js" */
/** @import { Phase } from "../types.js" */
import { badge } from "../components/badges.js";
import { div, html, icon, redraw, set, setText } from "../lib/dom.js";

const STEPS = ["Reinforce", "Attack", "Fortify"];
/** @type {Partial<Record<Phase, number>>} */
const STEP_OF = { reinforce: 0, attack: 1, defend: 1, occupy: 1, fortify: 2 };
/** @type {Partial<Record<Phase, string>>} */
const ON_THEIR_OWN = {
  setup: "Set-up",
  claim: "Claim",
  capital: "Capital",
  deferred: "Late armies",
};

/** The names of a turn's steps, and the number of the present one. @typedef {[string[], number]} Steps */

/** @type {(phase: Phase | null) => Steps} */
function stepsOf(phase) {
  const [only, now] = phase ? [ON_THEIR_OWN[phase], STEP_OF[phase]] : [];
  return only ? [[only], 0] : now === undefined ? [[], 0] : [STEPS, now];
}

/** @param {Steps} steps */
function drawSteps([names, now]) {
  return names.map((step, index) =>
    html(
      "li",
      { "aria-current": index === now && "step" },
      ...(index < now ? [icon("m2.5 8.5 3.8 3.8L13.5 4")] : []),
      step,
    ),
  );
}

/** @param {(Node | string)[]} extras Shown at the right end. */
export function createHeader(...extras) {
  const turn = div("rw-turn");
  const steps = html("ol", { class: "rw-steps", "aria-label": "Steps of the turn" });
  const say = div("rw-say");
  const round = html("span");
  const corner = div("rw-corner", round, ...extras);
  const progress = html("progress", { class: "rw-compiling", max: 1, hidden: true });
  return {
    el: div("rw-header", turn, steps, say, corner, progress),
    /** @param {Compiling | null | undefined} compiling */
    showProgress(compiling) {
      const label = compiling && `Compiling the ${compiling.what}`;
      const hidden = !compiling || compiling.what === "hints"; // which nothing waits for
      set(progress, { hidden, value: compiling?.share, "aria-label": label, title: label });
    },
    /**
     * @param {object} shown
     * @param {number | null} shown.seat
     * @param {string} shown.title
     * @param {"mine" | "theirs" | null} shown.tone
     * @param {Phase | Steps | null} shown.phase
     * @param {string} shown.instruction
     * @param {number | null} shown.round
     */
    show({ seat, title, tone, phase, instruction, round: number }) {
      set(turn, { "data-tone": tone });
      redraw(turn, [seat, title], () => [
        ...(seat === null ? [] : [badge(seat)]),
        html("span", {}, title),
      ]);
      redraw(steps, phase, () => drawSteps(Array.isArray(phase) ? phase : stepsOf(phase)));
      setText(say, instruction);
      setText(round, number ? `Round ${number}` : "");
    },
  };
}
