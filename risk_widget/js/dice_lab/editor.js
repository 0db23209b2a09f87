// Editing the dice, which every other page but the mystery die's then uses.

/** @import { Chart, Facts } from "../components/charts.js" */
/** @import { Shell } from "../widget_shell.js" */
import { barChart, caption, factList, section } from "../components/charts.js";
import { plainChoices } from "../components/segments.js";
import { button, div, html, redraw, set } from "../lib/dom.js";
import { sum } from "../text/words.js";
import { choice, diceCounts, group, slider } from "./controls.js";

/** @typedef {{faces: number[], weights: number[]}} Die */
/** @typedef {{dice: {attack: Die, defense: Die}, title: string, chart: Chart, roll: Facts, battle: string, facts: Facts, note: string}} DicePage */

const MOST_FACES = 20;
const USUAL_BONUS = 3;

/**
 * @param {Shell} shell
 * @param {"attack" | "defense"} side
 */
function dieEditor(shell, side) {
  const name = side === "attack" ? "Attack die" : "Defense die";
  const row = html("div", { class: "rw-faces", "data-seat": side === "attack" ? 0 : 1 });
  const columns = () => [...row.children].map((column) => [...column.querySelectorAll("input")]);
  /** @type {Die} */
  let known = { faces: [], weights: [] };
  let [unanswered, isBeingTyped] = [0, false];

  /** What is typed, which the kernel may have refused or put in lower terms. @returns {Die} */
  const typed = () => ({
    faces: columns().map(([face]) => face.valueAsNumber),
    weights: columns().map(([, weight]) => weight.valueAsNumber),
  });

  /** Puts back the die that is in use, but undoes nothing that is being typed or sent. */
  function settle() {
    if (!unanswered && !isBeingTyped && !isTyped(known)) fill(known);
  }

  /** @param {Die} die */
  async function send(die) {
    unanswered++;
    await shell.ask("EditDie", { side, ...die });
    unanswered--;
    settle();
  }

  /** @type {(label: string, action: string, change: (die: Die) => Die) => HTMLElement} */
  function resizeButton(label, action, change) {
    function resize() {
      const die = change(typed());
      if (!die.faces.length || die.faces.length > MOST_FACES) return;
      fill(die);
      send(die);
    }
    return button(label, resize, { "aria-label": `${name}: ${action}`, "data-repeats": true });
  }

  /** @param {number} number */
  function column(number) {
    const inputs = ["face", "weight"].map((part) =>
      html("input", {
        type: "number",
        step: "any",
        min: part === "weight" && 0,
        "aria-label": `${name}, ${part} ${number}`,
      }),
    );
    return html("div", {}, ...inputs);
  }

  /** @param {Die} die */
  function fill({ faces, weights }) {
    while (row.children.length > faces.length) row.lastChild?.remove();
    while (row.children.length < faces.length) row.append(column(row.children.length + 1));
    columns().forEach(([face, weight], index) => {
      [face.valueAsNumber, weight.valueAsNumber] = [faces[index], weights[index]];
    });
    set(fewer, { "aria-disabled": faces.length === 1 && "true" });
    set(more, { "aria-disabled": faces.length === MOST_FACES && "true" });
  }

  /** @param {Die} die */
  function isTyped({ faces, weights }) {
    const now = typed();
    const [ours, theirs] = [now.weights, weights].map(sum);
    const isSame = (/** @type {number} */ n, /** @type {number} */ index) =>
      Math.abs(n / theirs - now.weights[index] / ours) < 1e-9;
    return faces.join() === now.faces.join() && ours > 0 && weights.every(isSame);
  }

  const fewer = resizeButton("−", "remove a face", ({ faces, weights }) => ({
    faces: faces.slice(0, -1),
    weights: weights.slice(0, -1),
  }));
  const more = resizeButton("+", "add a face", ({ faces, weights }) => ({
    faces: [...faces, Math.max(...faces) + 1],
    weights: [...weights, Math.min(...weights.filter(Boolean))],
  }));
  row.addEventListener("input", () => (isBeingTyped = true));
  row.addEventListener("change", () => {
    const die = typed();
    isBeingTyped = false;
    if ([...die.faces, ...die.weights].some(Number.isNaN)) settle();
    else send(die);
  });
  row.addEventListener("focusout", () => {
    isBeingTyped = false;
    settle();
  });
  const names = div("rw-face-names", html("span", {}, "Face"), html("span", {}, "Weight"));
  return {
    el: section(name, div("rw-die-editor", names, row, div("rw-buttons", fewer, more))),
    restore: () => fill(known),
    /** @param {Die} die */
    show(die) {
      const isNews = JSON.stringify(die) !== JSON.stringify(known);
      known = die;
      if (isNews && !unanswered && !isTyped(die)) fill(die);
    },
  };
}

/** @param {Shell} shell */
export function createDicePage(shell) {
  const bonus = { min: -USUAL_BONUS, max: USUAL_BONUS };
  const controls = group(
    ...diceCounts(shell),
    choice(shell, "ties", "Ties go to", plainChoices("defender", "attacker")),
    slider(shell, "attack_bonus", "Attack bonus", bonus),
    slider(shell, "defense_bonus", "Defense bonus", {
      ...bonus,
      hint: "Added to that side's highest die",
    }),
  );
  const [attack, defense] = [dieEditor(shell, "attack"), dieEditor(shell, "defense")];
  const [one, whole] = [html("div"), html("div", { role: "status" })];

  async function restore() {
    if (await shell.ask("ResetDice")) [attack, defense].forEach((each) => each.restore());
  }

  function askToRestore() {
    const edits = shell.model.get("_shown").dice;
    shell.confirm("Use the standard dice", edits && `These edits will be lost. ${edits}`, restore);
  }

  const reset = button("Standard dice", askToRestore, { "data-slot": "end" });
  for (const { el } of [attack, defense]) el.classList.add("rw-across");
  return {
    instruction: "The other pages use these dice too.",
    settings: [...controls.els, reset],
    stage: div("rw-plots", attack.el, defense.el, one, whole),
    /** @param {DicePage} page */
    show({ dice, title, chart, roll, battle, facts, note }) {
      controls.show();
      attack.show(dice.attack);
      defense.show(dice.defense);
      redraw(one, [title, chart], () => [
        section(title, barChart(chart, 170), caption("A line is the chance with ordinary dice.")),
      ]);
      redraw(whole, [roll, battle, facts, note], () => [
        section(
          "Its chances",
          factList(roll),
          html("b", {}, battle),
          factList(facts),
          caption(note),
        ),
      ]);
    },
  };
}
