// Every way that one roll can fall.

/** @import { Bar } from "../lib/charts.js" */
/** @import { Shell } from "../widget_shell.js" */
import { caption, label } from "../lib/charts.js";
import { html, redraw, set, setText, svg } from "../lib/dom.js";
import { finePercent } from "../lib/words.js";
import { die } from "../panels/dice.js";
import { createCells, edgesOf, outlines } from "./cells.js";
import { choice, diceCounts, group } from "./controls.js";

/** @typedef {[faces: number[], ways: number][]} Throws */
/**
 * @typedef {object} Grid
 * @property {string} title
 * @property {string} total
 * @property {boolean} must_sort
 * @property {boolean} is_loaded
 * @property {(Bar & {ways: string, beaten: number})[]} results
 * @property {{attack: Throws, defense: Throws, rows: string[]} | null} cells A digit is the pairs won.
 */

const [LEFT, RIGHT, TOP, FLOOR] = [38, 716, 4, 270];
const [ROOM_FOR_LINES, ROOM_FOR_A_LABEL] = [5, 7];

/**
 * Results between the two extremes take a shade between their colors.
 * @param {number} beaten
 * @param {number} pairs
 */
function shade(beaten, pairs) {
  const lean = (2 * beaten) / pairs - 1;
  return `color-mix(in srgb, var(--${lean > 0 ? "attack" : "defense"}) ${100 * Math.abs(lean)}%, var(--even))`;
}

/**
 * The blocks of cells that share their first die.
 * @param {Throws} throws
 * @param {number[]} edges
 */
function blocks(throws, edges) {
  const firsts = throws.flatMap(([faces], n) => (faces[0] === throws[n - 1]?.[0][0] ? [] : [n]));
  return firsts.map((first, index) => {
    const [edge, end] = [edges[first], edges[firsts[index + 1] ?? throws.length]];
    const text = Math.abs(end - edge) < ROOM_FOR_A_LABEL ? "" : String(throws[first][0][0]);
    return { middle: (edge + end) / 2, edge, text };
  });
}

/** @param {Shell} shell */
export function createGridPage(shell) {
  const order = choice(shell, "sort_grid", "Dice", [
    { value: false, label: "As they fall" },
    { value: true, label: "Sorted" },
  ]);
  const controls = group(...diceCounts(shell), order);
  const [title, note] = [html("b"), caption("")];
  const legend = html("div", { class: "rw-results" });
  const readout = html("div", { class: "rw-dice rw-readout", role: "status" });
  const cells = createCells("Outcomes", "0 0 720 304", point);
  /** @type {Grid | null} */
  let grid = null;

  /** @type {(column: number, row: number) => void} */
  function point(column, row) {
    if (!grid?.cells) return;
    const [[attack, ours], [defense, theirs]] = [
      grid.cells.attack[column],
      grid.cells.defense[row],
    ];
    const beaten = Number(grid.cells.rows[row][column]);
    const result = grid.results.find((each) => each.beaten === beaten)?.label ?? "";
    const ways = `${(ours * theirs).toLocaleString("en")} of ${grid.total}`;
    cells.moveCursor(column, row);
    redraw(readout, [attack, defense, result, ways], () => [
      ...attack.map((face) => die(face, 0, "won")),
      html("em", { "aria-hidden": "true" }, "vs"),
      ...defense.map((face) => die(face, 1, "won")),
      html("span", { class: "rw-spoken" }, `${attack.join(", ")} against ${defense.join(", ")}:`),
      html("p", {}, html("b", {}, result), ` · this cell is ${ways}`),
    ]);
  }

  /** @param {NonNullable<Grid["cells"]>} shown */
  function drawCells({ attack, defense, rows }) {
    const xs = edgesOf(
      attack.map(([, ways]) => ways),
      LEFT,
      RIGHT,
    );
    const ys = edgesOf(
      defense.map(([, ways]) => ways),
      FLOOR,
      TOP,
    );
    const pairs = Math.min(attack[0][0].length, defense[0][0].length);
    const areas = outlines(xs, ys, (column, row) => Number(rows[row][column])).map(
      ([beaten, d]) => {
        const area = svg("path", { d, class: "rw-area" });
        area.style.fill = shade(beaten, pairs);
        return area;
      },
    );
    const [across, up] = [blocks(attack, xs), blocks(defense, ys)];
    const leading = shell.model.get("sort_grid") || grid?.must_sort ? "highest" : "first";
    const name = (/** @type {Throws} */ [[faces]]) => (faces.length > 1 ? `${leading} die` : "die");
    const columns =
      (RIGHT - LEFT) / attack.length > ROOM_FOR_LINES ? xs : across.map((m) => m.edge);
    const lines = (FLOOR - TOP) / defense.length > ROOM_FOR_LINES ? ys : up.map((m) => m.edge);
    const d = [
      ...columns.map((x) => `M${x} ${TOP}V${FLOOR}`),
      ...lines.map((y) => `M${LEFT} ${y}H${RIGHT}`),
    ];
    const side = label(0, 0, `Defender's ${name(defense)}`);
    set(side, { transform: `translate(10 ${FLOOR / 2}) rotate(-90)` });
    cells.draw(xs, ys, [
      ...areas,
      svg("path", { class: "rw-seams", d: d.join("") }),
      ...across.map(({ middle, text }) => label(middle, FLOOR + 13, text)),
      ...up.map(({ middle, text }) => label(LEFT - 5, middle + 3.5, text, "end")),
      label((LEFT + RIGHT) / 2, FLOOR + 30, `Attacker's ${name(attack)}`),
      side,
    ]);
    point(0, 0);
  }

  return {
    instruction: "Point at a cell to see its dice.",
    settings: [...controls.els, legend],
    stage: html(
      "div",
      { class: "rw-plots" },
      html("div", { class: "rw-section rw-across" }, title, cells.el, readout, note),
    ),
    /** @param {Grid} shown */
    show(shown) {
      controls.show();
      if (shown === grid) return;
      grid = shown;
      const { results, total, must_sort: mustSort, is_loaded: isLoaded } = shown;
      setText(title, `${shown.title}: ${total} equally likely outcomes`);
      const notes = [
        isLoaded && "A face of weight 3 counts as three faces.",
        mustSort && "These dice fall in so many ways that they are shown sorted.",
        "A cell's area is its chance.",
      ];
      setText(note, shown.cells ? notes.filter(Boolean).join(" ") : "There are too many to draw.");
      for (const part of [cells.el, readout]) set(part, { hidden: !shown.cells });
      if (shown.cells) drawCells(shown.cells);
      const pairs = Math.min(shell.model.get("attack_dice"), shell.model.get("defense_dice"));
      redraw(legend, [results, total, pairs], () =>
        results.map(({ label: name, ways, chance, beaten }) => {
          const swatch = html("i");
          swatch.style.background = shade(beaten, pairs);
          const share = html(
            "span",
            {},
            html("b", {}, `${ways} / ${total}`),
            ` = ${finePercent(chance)}`,
          );
          return html("p", {}, swatch, html("span", {}, name), share);
        }),
      );
    },
  };
}
