// A student's page, made for a phone: a name, a prediction, dice, and the way to a table.

/** @import { StudentUpdate } from "../messages.js" */
import { caption, factList } from "../components/charts.js";
import { drawDice } from "../components/dice.js";
import { button, div, html, redraw, set, setText, uniqueId } from "../lib/dom.js";
import { recall, remember } from "../lib/memory.js";
import { createRoot } from "../lib/root.js";
import { count, finePercent, listed } from "../text/words.js";
import { openSocket } from "../transport/socket.js";
import { goToTable } from "./at_table.js";
import { questionInWords } from "./question.js";

const LONGEST_NAME = 24;

/** @typedef {(type: string, fields: object) => void} Send */

/** @param {Send} send */
function createNaming(send) {
  const name = html("input", { type: "text", maxlength: LONGEST_NAME, required: true });
  name.value = recall("name") ?? "";
  const join = html("button", { class: "rw-button", "data-slot": "main" }, "Join");
  const form = html("form", {}, html("label", {}, "Your name", div("rw-entry", name)), join);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    remember("name", name.value);
    send("Enroll", { name: name.value });
  });
  return form;
}

/** @param {Send} send */
function createPredicting(send) {
  let [question, sent] = [0, /** @type {number | null} */ (null)];
  const slider = html("input", {
    type: "range",
    min: 0,
    max: 100,
    "aria-label": "Your prediction",
  });
  const value = html("output", { class: "rw-large" });
  const predict = () => send("Predict", { question, percent: slider.valueAsNumber });
  const submit = button("", predict, { "data-slot": "main" });
  const note = html("p", { class: "rw-fine-print", role: "status" });

  function draw() {
    const isSent = sent === slider.valueAsNumber;
    setText(value, `${slider.value}%`);
    setText(submit, isSent ? "Sent" : sent === null ? "Predict" : "Change my prediction");
    set(submit, { "aria-disabled": isSent && "true" });
    setText(note, sent === null ? "" : `You predicted ${sent}%. The rolling begins soon.`);
  }

  slider.addEventListener("input", draw);
  return {
    el: html("section", {}, value, slider, submit, note),
    /** @param {StudentUpdate} update */
    show({ question: { number }, prediction }) {
      if (number !== question) slider.valueAsNumber = prediction ?? 50;
      [question, sent] = [number, prediction];
      draw();
    },
  };
}

/** @type {(wins: number, rolls: number) => string} */
const share = (wins, rolls) =>
  rolls ? `${finePercent(wins / rolls)} of ${count(rolls, "roll", "rolls")}` : "-";

/** @param {Send} send */
function createRolling(send) {
  let question = 0;
  const buttons = [1, 10, 100].map((times, index) =>
    button(`Roll ${times}`, () => send("RollInClass", { question, times }), {
      "data-slot": index ? "other" : "main",
      "data-repeats": true,
    }),
  );
  const [dice, facts] = [html("div", { class: "rw-dice rw-thrown", role: "img" }), html("div")];
  return {
    el: html("section", {}, dice, div("rw-buttons rw-wide", ...buttons), facts),
    /** @param {StudentUpdate} update */
    show({ question: { number }, prediction, rolls, wins, last, pooled }) {
      question = number;
      const roll = /** @type {Parameters<typeof drawDice>[0] | null} */ (last);
      const faces = roll ? `${roll.attack.join(", ")} against ${roll.defense.join(", ")}` : "None";
      set(dice, { "aria-label": `Your last roll: ${faces}` });
      redraw(dice, [roll, rolls], () =>
        roll ? drawDice({ ...roll, attacker: 0, defender: 1 }) : [],
      );
      redraw(facts, [prediction, rolls, pooled], () => [
        factList([
          ["You predicted", prediction === null ? "-" : `${prediction}%`],
          ["You", share(wins, rolls)],
          ["The class", share(pooled.wins, pooled.rolls)],
          ["Exactly", pooled.exact === null || !rolls ? "Roll to see" : finePercent(pooled.exact)],
        ]),
      ]);
    },
  };
}

/**
 * @param {HTMLElement} main
 * @param {{invite: string, key: string}} secrets
 * @param {(build: string) => void} followUpgrade
 */
export function attendClass(main, secrets, followUpgrade) {
  const { root, drawing } = createRoot("Class", new AbortController().signal, draw);
  /** @type {(StudentUpdate & {outage?: string, is_final?: boolean}) | null} */
  let update = null;
  let refusal = "";
  const post = openSocket(() => ({ type: "JoinClass", ...secrets }), receive);
  /** @type {Send} */
  const send = (type, fields) => post({ type, id: uniqueId(), ...fields });
  const [title, who] = [html("h1"), html("bdi")];
  const [asked, edits] = [html("p", { class: "rw-question" }), caption("")];
  const problem = html("p", { class: "rw-class-outage", role: "alert" });
  const [naming, predicting, rolling] = [
    createNaming(send),
    createPredicting(send),
    createRolling(send),
  ];
  const [company, go] = [
    html("p"),
    button(
      "",
      () =>
        update?.table &&
        goToTable(update.table.invite, secrets.key, location.hash, update.question.number),
      {
        "data-slot": "main",
      },
    ),
  ];
  const table = html("section", { class: "rw-own-table" }, company, go);
  const lab = html("div", {}, table, div("rw-asked", asked, edits), predicting.el, rolling.el);
  root.classList.add("rw-student");
  root.append(html("header", {}, title, who), problem, naming, lab);

  /** @param {any} message */
  function receive(message) {
    if (message.type === "answer") refusal = message.error ?? "";
    if (message.type === "update" && !message.question) {
      main.replaceChildren(html("p", { role: "status" }, `${message.outage}.`));
    } else if (message.type === "update") {
      if (message.build) followUpgrade(message.build);
      // Only as it is dealt, so that a student who comes back from a table can stay.
      const isDealt = update && message.table && message.table.invite !== update.table?.invite;
      if (message.question.number !== update?.question.number) refusal = "";
      update = message;
      if (!root.isConnected) main.replaceChildren(root);
      if (isDealt)
        goToTable(message.table.invite, secrets.key, location.hash, message.question.number);
    }
    drawing.request();
  }

  function draw() {
    if (!update) return;
    const { name, question, outage } = update;
    document.title = update.title;
    setText(title, update.title);
    setText(who, name ?? "");
    setText(problem, outage || refusal ? `${outage || refusal}.` : "");
    set(problem, { hidden: !outage && !refusal });
    set(naming, { hidden: Boolean(name) || update.is_final });
    set(lab, { hidden: !name, inert: Boolean(outage) });
    set(table, { hidden: !update.table });
    setText(company, listed(update.table?.names ?? []));
    setText(go, `Go to table ${update.table?.number}`);
    setText(asked, questionInWords(question));
    setText(edits, question.edits);
    set(predicting.el, { hidden: question.is_rolling });
    set(rolling.el, { hidden: !question.is_rolling });
    (question.is_rolling ? rolling : predicting).show(update);
  }
}
