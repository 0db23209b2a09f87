// FROM, TO and the chances to win, each put where it covers the least.

/** @import { Artwork } from "../messages.js" */
/** @import { Point } from "../types.js" */
/** @import { Marks } from "./marks.js" */
import { svg } from "../lib/dom.js";
import { percent } from "../text/words.js";
import { box, costOfCovering, obstacles, overlap } from "./boxes.js";

const HEIGHT = 15;
const REACH = 17; // from a marker's center to the edge of its ring

/**
 * @param {Marks} marks
 * @returns {[territory: string, text: string, kind: string][]}
 */
function wanted({ from, to, targets }) {
  /** @type {[string, string, string][]} */
  const tags = from ? [[from, "FROM", "from"]] : [];
  if (to) {
    const chance = targets[to];
    tags.push([to, typeof chance === "number" ? `TO · ${percent(chance)}` : "TO", "to"]);
  }
  for (const [name, chance] of Object.entries(targets)) {
    if (name !== to && chance !== null) tags.push([name, percent(chance), "chance"]);
  }
  return tags;
}

/**
 * @param {Artwork} artwork
 * @param {Marks} marks
 * @param {Point[]} arrow
 */
export function drawTags(artwork, marks, arrow) {
  const taken = [...obstacles(artwork), ...arrow.map((point) => box(point, 12, 12, 4))];
  const page = box([artwork.size[0] / 2, artwork.size[1] / 2], ...artwork.size, 0);
  return wanted(marks).map(([name, text, kind]) => {
    const [x, y] = artwork.territories[name].marker;
    const width = (kind === "from" ? 7.8 : 6.3) * text.length + 11;
    const [side, above] = [REACH + width / 2, REACH + HEIGHT / 2];
    /** @type {Point[]} */
    const offsets = [
      [0, -above],
      [side, 0],
      [-side, 0],
      [0, above],
      [side - 6, -18],
      [6 - side, -18],
    ];
    const spots = offsets.map(([dx, dy]) => box([x + dx, y + dy], width, HEIGHT, 20));
    const costs = spots.map(
      (spot, preference) =>
        4 * preference + 20 * (width * HEIGHT - overlap(spot, page)) + costOfCovering(spot, taken),
    );
    const spot = spots[costs.indexOf(Math.min(...costs))];
    taken.push(spot);
    return svg(
      "g",
      { class: "rw-tag", "data-kind": kind, transform: `translate(${spot.x} ${spot.y})` },
      svg("rect", { x: -width / 2, y: -HEIGHT / 2, width, height: HEIGHT, rx: 4 }),
      svg("text", { y: 3.8 }, text),
    );
  });
}
