// The Markov chain, roll by roll: probability flows over the grid of states.

/** @import { Facts } from "../components/charts.js" */
/** @import { Shell } from "../widget_shell.js" */
import { caption, factList, figure, shareBar } from "../components/charts.js";
import { button, div, html, redraw, set, setText, svg } from "../lib/dom.js";
import { finePercent } from "../text/words.js";
import { axes } from "./cells.js";
import { armySliders, group, slider } from "./controls.js";

/**
 * @typedef {object} ChainPage
 * @property {string} title
 * @property {[number, number]} start
 * @property {number} step
 * @property {number} last_step
 * @property {[chance: number, attackers: number, defenders: number, isOver: boolean][]} states
 * @property {number[][]} flows A chance, the state that it left and the state that it reached.
 * @property {[won: number, undecided: number, lost: number]} shares
 * @property {Facts} facts
 * @property {string} note
 */

const [LEFT, RIGHT, TOP, FLOOR] = [38, 716, 4, 330];
const PACE = 900; // milliseconds a roll
const DRAGGING = 200; // milliseconds: steps that come faster are not animated
const ROOM_FOR_A_FIGURE = 26;
const LEAST_DROP = 0.003; // a smaller one is a speck, and each costs the browser an animation

/**
 * @param {ChainPage} page
 * @param {boolean} hasRolled Whether this is one roll on from the picture that it replaces.
 */
function drawChain({ start: [attackers, defenders], states, flows, title }, hasRolled) {
  const [width, height] = [(RIGHT - LEFT) / (attackers + 1), (FLOOR - TOP) / (defenders + 1)];
  const x = (/** @type {number} */ armies) => LEFT + (armies + 0.5) * width;
  const y = (/** @type {number} */ armies) => FLOOR - (armies + 0.5) * height;
  const room = Math.min(width, height);
  const radius = (/** @type {number} */ chance) =>
    Math.max(0.75 * Math.min(room, 50), 16) * Math.sqrt(chance);
  const upTo = (/** @type {number} */ most) => Array.from({ length: most + 1 }, (_, n) => n);
  /** @type {(most: number, size: number, place: (n: number) => number) => [number, number][]} */
  const ticks = (most, size, place) =>
    upTo(most)
      .filter((n) => n % (size > 18 ? 1 : size > 5 ? 5 : 10) === 0)
      .map((n) => [n, place(n)]);
  const [across, up] = [ticks(attackers, width, x), ticks(defenders, height, y)];
  const lines = [
    ...across.map(([, at]) => `M${at} ${y(0)}V${y(defenders)}`),
    ...up.map(([, at]) => `M${x(0)} ${at}H${x(attackers)}`),
  ];

  const streams = flows.flatMap(([chance, ours, theirs, nowOurs, nowTheirs]) => {
    const d = `M${x(ours)} ${y(theirs)}L${x(nowOurs)} ${y(nowTheirs)}`;
    const path = svg("path", { class: "rw-flow", d, "stroke-width": 0.5 + radius(chance) / 3 });
    if (!hasRolled || chance < LEAST_DROP) return [path];
    const drop = svg("circle", {
      class: "rw-drop",
      cx: x(nowOurs),
      cy: y(nowTheirs),
      r: radius(chance),
    });
    drop.style.setProperty("--from", `${x(ours) - x(nowOurs)}px ${y(theirs) - y(nowTheirs)}px`);
    return [path, drop];
  });
  const pools = states.map(([chance, ours, theirs, isOver]) => {
    const tone = !theirs ? "attack" : isOver ? "defense" : "even";
    const tip = svg("title", {}, `${ours} against ${theirs}: ${finePercent(chance)}`);
    const share =
      room >= ROOM_FOR_A_FIGURE && chance >= 0.005 ? `${Math.round(100 * chance)}%` : "";
    const [cx, cy, r] = [x(ours), y(theirs), radius(chance)];
    const dot = svg("circle", { "data-tone": tone, cx, cy, r: Math.max(r, 1.2) }, tip);
    const words = svg("text", { class: "rw-figure-on", x: cx + r + 3, y: cy + 4 }, share);
    return svg("g", {}, dot, words);
  });
  /** @type {(tone: string, x: number, y: number, width: number, height: number) => SVGElement} */
  const edge = (tone, x, y, width, height) =>
    svg("rect", { class: "rw-edge", "data-tone": tone, rx: 4, x, y, width, height });
  const parts = [
    edge("attack", LEFT + width, FLOOR - height, RIGHT - LEFT - width, height),
    edge("defense", LEFT, TOP, width, FLOOR - TOP - height),
    svg("path", { class: "rw-rule", d: lines.join("") }),
    ...axes(across, up, [LEFT, RIGHT, FLOOR], ["Attackers left", "Defenders left"]),
    ...streams,
    svg("g", { class: hasRolled ? "rw-pools rw-gathering" : "rw-pools" }, ...pools),
  ];
  return figure(title, 364, parts, 740);
}

/** @param {Shell} shell */
export function createChainPage(shell) {
  const [controls, rolls] = [group(...armySliders(shell)), slider(shell, "step", "Rolls so far")];
  const [title, picture, note] = [html("b"), html("div"), caption("")];
  const sums = html("div", { class: "rw-section", role: "status" });
  let timer = 0;
  let drawn = { start: "", step: 0, at: 0 };

  /** @returns {number} */
  const lastStep = () => shell.model.get("_shown").page.last_step ?? 0;
  const step = () => Math.min(shell.model.get("step"), lastStep());
  /** @param {number} to */
  const goTo = (to) => shell.change({ step: Math.max(0, Math.min(lastStep(), to)) });

  /** @param {boolean} isPlaying */
  function setPlaying(isPlaying) {
    clearInterval(timer);
    timer = isPlaying ? setInterval(playOn, PACE) : 0;
    setText(play, isPlaying ? "Pause" : "Play");
    if (isPlaying) goTo(step() < lastStep() ? step() + 1 : 0);
  }

  function playOn() {
    if (step() < lastStep() && shell.model.get("view") === "chain") goTo(step() + 1);
    else setPlaying(false);
  }

  /** @param {number} by */
  function nudge(by) {
    setPlaying(false);
    goTo(step() + by);
  }

  const back = button("Back", () => nudge(-1), { "data-repeats": true });
  const next = button("Next roll", () => nudge(1), { "data-slot": "main", "data-repeats": true });
  const play = button("Play", () => setPlaying(!timer));
  shell.signal.addEventListener("abort", () => clearInterval(timer));
  return {
    instruction: "Each roll moves probability down and to the left.",
    settings: [...controls.els, rolls.el, div("rw-buttons rw-wide", back, next, play), sums],
    stage: div("rw-plots", div("rw-section rw-across", title, picture, note)),
    /** @param {ChainPage} page */
    show(page) {
      controls.show();
      rolls.show(page.last_step);
      set(back, { "aria-disabled": !step() && "true" });
      set(next, { "aria-disabled": step() === page.last_step && "true" });
      setText(title, page.title);
      setText(note, `A dot's area is the chance of that state. ${page.note}`);
      redraw(picture, page, () => {
        const before = drawn;
        drawn = { start: `${page.start}`, step: page.step, at: performance.now() };
        const isNext = drawn.start === before.start && drawn.step === before.step + 1;
        return [drawChain(page, isNext && drawn.at - before.at > DRAGGING)];
      });
      redraw(sums, page.facts, () => [shareBar(page.shares), factList(page.facts)]);
    },
  };
}
