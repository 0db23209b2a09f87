// Every way that one roll can fall.

/** @import { Bar } from "../components/charts.js" */
/** @import { Shell } from "../widget_shell.js" */
import { caption } from "../components/charts.js";
import { die } from "../components/dice.js";
import { div, html, redraw, set, setText, svg } from "../lib/dom.js";
import { finePercent } from "../text/words.js";
import { axes, createCells, edgesOf, shade, shadedAreas } from "./cells.js";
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

/** @type {(beaten: number, pairs: number) => string} */
const shadeOf = (beaten, pairs) => shade(beaten / pairs, "srgb", "even");

/**
 * The blocks of cells that share their first die: each one's label, middle and edge.
 * @param {Throws} throws
 * @param {number[]} edges
 * @returns {[string, number, number][]}
 */
function blocks(throws, edges) {
  const firsts = throws.flatMap(([faces], n) => (faces[0] === throws[n - 1]?.[0][0] ? [] : [n]));
  return firsts.map((first, index) => {
    const [edge, end] = [edges[first], edges[firsts[index + 1] ?? throws.length]];
    const text = Math.abs(end - edge) < ROOM_FOR_A_LABEL ? "" : String(throws[first][0][0]);
    return [text, (edge + end) / 2, edge];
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
  const legend = div("rw-results");
  const readout = html("div", { class: "rw-dice rw-readout", role: "status" });
  const cells = createCells("Outcomes", "0 0 720 304", point);
  /** @type {Grid | null} */
  let grid = null;

  /** @type {(column: number, row: number) => void} */
  function point(column, row) {
    if (!grid?.cells) return;
    const [attack, ours] = grid.cells.attack[column];
    const [defense, theirs] = grid.cells.defense[row];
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
    const sizes = (/** @type {Throws} */ throws) => throws.map(([, ways]) => ways);
    const [xs, ys] = [edgesOf(sizes(attack), LEFT, RIGHT), edgesOf(sizes(defense), FLOOR, TOP)];
    const pairs = Math.min(attack[0][0].length, defense[0][0].length);
    const [across, up] = [blocks(attack, xs), blocks(defense, ys)];
    const leading = shell.model.get("sort_grid") || grid?.must_sort ? "highest" : "first";
    const name = (/** @type {Throws} */ [[faces]]) => (faces.length > 1 ? `${leading} die` : "die");
    const columns =
      (RIGHT - LEFT) / attack.length > ROOM_FOR_LINES ? xs : across.map(([, , edge]) => edge);
    const lines =
      (FLOOR - TOP) / defense.length > ROOM_FOR_LINES ? ys : up.map(([, , edge]) => edge);
    const d = [
      ...columns.map((x) => `M${x} ${TOP}V${FLOOR}`),
      ...lines.map((y) => `M${LEFT} ${y}H${RIGHT}`),
    ];
    cells.draw(xs, ys, [
      ...shadedAreas(xs, ys, (column, row) => shadeOf(Number(rows[row][column]), pairs)),
      svg("path", { class: "rw-seams", d: d.join("") }),
      ...axes(
        across,
        up,
        [LEFT, RIGHT, FLOOR],
        [`Attacker's ${name(attack)}`, `Defender's ${name(defense)}`],
      ),
    ]);
    point(0, 0);
  }

  return {
    instruction: "Point at a cell to see its dice.",
    settings: [...controls.els, legend],
    stage: div("rw-plots", div("rw-section rw-across", title, cells.el, readout, note)),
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
          swatch.style.background = shadeOf(beaten, pairs);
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
