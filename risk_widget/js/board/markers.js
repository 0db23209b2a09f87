// One button a territory, showing its owner's shape and its armies.

/** @import { Artwork, Position } from "../messages.js" */
/** @import { Point } from "../types.js" */
/** @import { Marks } from "./marks.js" */
import { shapeOf } from "../components/badges.js";
import { html, set, setText, svg } from "../lib/dom.js";
import { nameOf } from "../text/seats.js";
import { count, percent, shortNumber } from "../text/words.js";

const SIDE = 40; // of a marker's button, in the drawing's units
/** @type {Record<string, Point>} */
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @param {string} name
 * @param {Position} position
 * @param {Marks} marks
 */
function description(name, position, marks) {
  const parts = [name, nameOf(position, position.owner[name]), count(position.armies[name])];
  const chance = marks.targets[name];
  if (name === marks.from) parts.push("chosen as source");
  else if (name === marks.to) parts.push("chosen as target");
  else if (chance !== undefined) parts.push("possible target");
  else if (marks.sources.includes(name)) parts.push(marks.legend[0].toLowerCase());
  if (typeof chance === "number") parts.push(`${percent(chance)} to win`);
  return parts.join(", ");
}

/** @type {(node: HTMLElement, at: Point, sizeOfMap: Point) => void} */
export function placeAt({ style }, [x, y], [width, height]) {
  [style.left, style.top] = [`${(100 * x) / width}%`, `${(100 * y) / height}%`];
}

/** @param {Artwork} artwork */
export function createMarkers({ size: [width, height], territories }) {
  const markers = new Map(
    Object.entries(territories).map(([name, { marker }]) => {
      const shape = svg("path", { class: "rw-shape" });
      const armies = svg("text", { class: "rw-armies", y: 4.6 });
      const picture = svg(
        "svg",
        { viewBox: `${-SIDE / 2} ${-SIDE / 2} ${SIDE} ${SIDE}`, "aria-hidden": "true" },
        svg("circle", { class: "rw-ring-back", r: 16.4 }),
        svg("circle", { class: "rw-ring", r: 14.4, pathLength: 24 }),
        shape,
        armies,
      );
      const attributes = { type: "button", class: "rw-marker", "data-territory": name };
      const node = html("button", { ...attributes, "aria-label": name }, picture);
      placeAt(node, marker, [width, height]);
      node.style.width = `${(100 * SIDE) / width}%`;
      node.addEventListener("keydown", (event) => moveFocus(name, event));
      return [name, { node, shape, armies }];
    }),
  );

  /**
   * An arrow key goes to the nearest marker that way.
   * @param {string} from
   * @param {KeyboardEvent} event
   */
  function moveFocus(from, event) {
    const direction = DIRECTIONS[event.key];
    if (!direction) return;
    event.preventDefault();
    const [x, y] = territories[from].marker;
    let [nearest, least] = [from, Infinity];
    for (const [name, { marker }] of Object.entries(territories)) {
      const along = (marker[0] - x) * direction[0] + (marker[1] - y) * direction[1];
      const across = Math.abs((marker[0] - x) * direction[1] + (marker[1] - y) * direction[0]);
      const distance = along + 2 * across;
      if (along > across / 2 && distance < least) [nearest, least] = [name, distance];
    }
    markers.get(nearest)?.node.focus();
  }

  return {
    nodes: [...markers.values()].map((marker) => marker.node),
    /** @param {string} name */
    node: (name) => markers.get(name)?.node,
    /**
     * @param {Position} position
     * @param {Marks} marks
     */
    show(position, marks) {
      for (const [name, { node, shape, armies }] of markers) {
        const [seat, digits] = [position.owner[name], shortNumber(position.armies[name])];
        const isTarget = name === marks.to || (name !== marks.from && name in marks.targets);
        const isSource = name === marks.from || marks.sources.includes(name);
        set(node, {
          "data-seat": seat,
          "data-digits": digits.length,
          "data-ring": isTarget ? "target" : isSource ? "source" : null,
          "aria-label": description(name, position, marks),
        });
        set(shape, { d: shapeOf(seat) });
        setText(armies, digits);
      }
    },
  };
}
