// Bar charts and lists of figures, as drawing/charts.py and drawing/report.py describe them.

import { div, html, svg } from "../lib/dom.js";
import { finePercent } from "../text/words.js";

/**
 * @typedef {object} Bar
 * @property {string} label
 * @property {number} chance
 * @property {"attack" | "defense" | "even"} color
 * @property {number | null} mark A value to compare it with.
 * @property {[number, number] | null} interval
 */
/** @typedef {{bars: Bar[], across: string}} Chart */
/** @typedef {[name: string, value: string][]} Facts */

export const [WIDTH, LEFT, TOP] = [400, 38, 8];
const LETTER_WIDTH = 6;

/**
 * @param {number} x
 * @param {number} y
 * @param {string} words
 * @param {string} [anchor]
 */
export function label(x, y, words, anchor = "middle") {
  return svg("text", { x, y, "text-anchor": anchor }, words);
}

/**
 * Lines across a chart at round percentages.
 * @param {number} top
 * @param {(chance: number) => number} y
 */
export function percentLines(top, y) {
  const unit = 10 ** Math.floor(Math.log10(top / 2));
  const step = unit * ([1, 2, 5].find((size) => top / (unit * size) <= 5) ?? 10);
  return Array.from({ length: Math.floor(top / step + 1e-9) + 1 }, (_, n) => [
    svg("path", { class: "rw-rule", d: `M${LEFT} ${y(n * step)}H${WIDTH}` }),
    label(LEFT - 5, y(n * step) + 3.5, `${Number((100 * n * step).toPrecision(3))}%`, "end"),
  ]).flat();
}

/**
 * @param {string} description
 * @param {number} height
 * @param {SVGElement[]} parts
 * @param {number} [width]
 */
export function figure(description, height, parts, width = WIDTH + 10) {
  const viewBox = `0 0 ${width} ${height}`;
  const attributes = { class: "rw-figure", viewBox, role: "img", "aria-label": description };
  return svg("svg", attributes, ...parts);
}

/**
 * A range is drawn as a line, since anything filled would look like a bar.
 * @param {number} x
 * @param {number} low
 * @param {number} high
 */
function whisker(x, low, high) {
  const d = `M${x - 5} ${low}h10M${x} ${low}V${high}M${x - 5} ${high}h10`;
  return svg("path", { class: "rw-whisker", d });
}

/**
 * @param {Chart} chart
 * @param {number} [height]
 */
export function barChart({ bars, across }, height = 210) {
  const floor = height - (across ? 34 : 20);
  const top =
    1.04 * Math.max(1e-9, ...bars.flatMap((b) => [b.chance, b.mark ?? 0, b.interval?.[1] ?? 0]));
  const y = (/** @type {number} */ chance) => floor - (chance / top) * (floor - TOP);
  const slot = (WIDTH - LEFT) / bars.length;
  const width = slot > 4 ? Math.min(0.8 * slot, 56) : slot;
  const widest = Math.max(...bars.map((bar) => bar.label.length + 1)) * LETTER_WIDTH;
  const step = Math.ceil(widest / slot);

  const parts = bars.flatMap(({ label: name, chance, color, mark, interval }, index) => {
    const x = LEFT + slot * (index + 0.5);
    const box = { x: x - width / 2, width, y: y(chance), height: floor - y(chance) };
    const tip = svg("title", {}, `${name}: ${finePercent(chance)}`);
    const reach = Math.min(width / 2 + 6, slot / 2 - 1);
    return [
      svg("rect", { "data-tone": color, ...box }, tip),
      ...(interval ? [whisker(x, y(interval[0]), y(interval[1]))] : []),
      ...(mark === null
        ? []
        : [svg("path", { class: "rw-exact", d: `M${x - reach} ${y(mark)}h${2 * reach}` })]),
      ...(index % step ? [] : [label(x, floor + 13, name)]),
    ];
  });
  const likeliest = bars.toSorted((a, b) => b.chance - a.chance).slice(0, 6);
  const words = likeliest.map((bar) => `${bar.label}, ${finePercent(bar.chance)}`).join("; ");
  return figure(`${across || "Bar chart"}. The tallest bars: ${words}`, height, [
    ...percentLines(top, y),
    ...parts,
    label((LEFT + WIDTH) / 2, height - 4, across),
  ]);
}

/** @param {Facts} facts */
export function factList(facts) {
  const rows = facts.flatMap(([name, value]) => [html("dt", {}, name), html("dd", {}, value)]);
  return html("dl", { class: "rw-facts" }, ...rows);
}

/** @param {[attack: number, even: number, defense: number]} shares */
export function shareBar(shares) {
  const parts = ["attack", "even", "defense"].map((color, index) => {
    const chance = shares[index];
    const part = html("i", { "data-tone": color, hidden: chance < 1e-4 });
    part.style.flex = String(1000 * chance);
    return part;
  });
  return html("div", { class: "rw-shares", "aria-hidden": "true" }, ...parts);
}

/**
 * A battle's name and the attacker's chance, over a bar of how it may end.
 * @param {string} title
 * @param {number} chance
 * @param {"win" | "capture" | "hold"} aim
 * @param {[attack: number, even: number, defense: number]} shares
 */
export function chanceBar(title, chance, aim, shares) {
  const aside = html(
    "span",
    { class: "rw-aside" },
    html("b", {}, finePercent(chance)),
    ` to ${aim}`,
  );
  return [div("rw-headline", html("b", {}, title), aside), shareBar(shares)];
}

/**
 * @param {string} title
 * @param {(Node | string)[]} parts
 */
export function section(title, ...parts) {
  return div("rw-section", html("b", {}, title), ...parts);
}

/** @param {string} words */
export function caption(words) {
  return html("p", { class: "rw-fine-print" }, words);
}

/**
 * The odds of one battle, at the table and in the lab. table/risk/prompts.py makes it.
 * @typedef {object} BattleOdds
 * @property {string} title
 * @property {number} win
 * @property {Facts} facts
 * @property {Chart} chart
 * @property {string} note
 */

/** @param {BattleOdds} odds */
export function drawBattle({ title, win, chart, facts }) {
  const headline = chanceBar(title, win, "win", [win, 0, 1 - win]);
  return [...headline, barChart(chart, 190), factList(facts)];
}
