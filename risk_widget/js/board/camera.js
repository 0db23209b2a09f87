// The arithmetic of zooming and panning. It touches no node.

/** @import { Point } from "../types.js" */

/**
 * What is on show: the point of the drawing in the middle of the frame, and the pixels to a unit.
 * @typedef {{x: number, y: number, scale: number}} View
 */

const MOST_SCALE = 2.5;
const MARGIN = 70; // pixels between the frame's edge and what is brought into view

/** @type {(low: number, value: number, high: number) => number} */
export const clamp = (low, value, high) => Math.min(Math.max(low, value), high);

export class Camera {
  /**
   * @param {Point} size Of the drawing, in its units.
   * @param {Point} frame Through which it is seen, in pixels.
   */
  constructor(size, frame) {
    this.size = size;
    this.frame = frame;
    /** At which the whole drawing just fits. */
    this.least = Math.min(frame[0] / size[0], frame[1] / size[1]);
    this.most = Math.max(MOST_SCALE, 2 * this.least);
  }

  /** @returns {View} */
  get whole() {
    return { x: this.size[0] / 2, y: this.size[1] / 2, scale: this.least };
  }

  /**
   * The nearest view that keeps to the drawing, which is centered where the frame is larger.
   * @param {View} view
   * @returns {View}
   */
  bounded(view) {
    const scale = clamp(this.least, view.scale, this.most);
    const [x, y] = [view.x, view.y].map((middle, axis) => {
      const half = Math.min(this.frame[axis] / scale, this.size[axis]) / 2;
      return clamp(half, middle, this.size[axis] - half);
    });
    return { x, y, scale };
  }

  /** @type {(view: View, pixel: Point) => Point} */
  toUnits({ x, y, scale }, [left, top]) {
    return [x + (left - this.frame[0] / 2) / scale, y + (top - this.frame[1] / 2) / scale];
  }

  /** @type {(view: View, point: Point) => Point} */
  toPixels({ x, y, scale }, point) {
    return [(point[0] - x) * scale + this.frame[0] / 2, (point[1] - y) * scale + this.frame[1] / 2];
  }

  /** The drawing moves by so many pixels. @type {(view: View, by: Point) => View} */
  panned({ x, y, scale }, [dx, dy]) {
    return this.bounded({ x: x - dx / scale, y: y - dy / scale, scale });
  }

  /** What is under the pixel stays there. @type {(view: View, factor: number, pixel: Point) => View} */
  zoomed(view, factor, pixel) {
    const scale = clamp(this.least, view.scale * factor, this.most);
    const [[x, y], kept] = [this.toUnits(view, pixel), view.scale / scale];
    return this.bounded({ x: x + (view.x - x) * kept, y: y + (view.y - y) * kept, scale });
  }

  /**
   * Pans to the first point, and to as many of the others as fit with it. A view that shows them
   * stays as it is, and one that has to move far centers them.
   * @param {View} view
   * @param {Point[]} points
   * @returns {View}
   */
  showing(view, points) {
    const reach = this.frame.map((side) => (side / 2 - Math.min(MARGIN, side / 5)) / view.scale);
    let kept = points.slice(0, 1);
    for (const point of points.slice(1)) {
      const fits = spans([...kept, point]).every(([low, high], at) => high - low <= 2 * reach[at]);
      if (fits) kept = [...kept, point];
    }
    const [x, y] = spans(kept).map(([low, high], axis) => {
      const middle = axis ? view.y : view.x;
      const nearest = clamp(high - reach[axis], middle, low + reach[axis]);
      return Math.abs(nearest - middle) > reach[axis] / 2 ? (low + high) / 2 : nearest;
    });
    return this.bounded({ x, y, scale: view.scale });
  }

  /** Centers the points, as large as fits up to `most`. @type {(points: Point[], most: number) => View} */
  framing(points, most) {
    const both = spans(points);
    const fitting = both.map(([low, high], axis) => (0.7 * this.frame[axis]) / (high - low));
    const [x, y] = both.map(([low, high]) => (low + high) / 2);
    return this.bounded({ x, y, scale: Math.min(most, ...fitting) });
  }
}

/** The lowest and highest along each axis. @param {Point[]} points */
function spans(points) {
  return [0, 1].map((axis) => {
    const values = points.map((point) => point[axis]);
    return [Math.min(...values), Math.max(...values)];
  });
}

/**
 * A share of the way from one view to another. Every point of the drawing moves in a straight line.
 * @type {(from: View, to: View, share: number) => View}
 */
export function between(from, to, share) {
  const mix = (/** @type {number} */ a, /** @type {number} */ b) => a + (b - a) * share;
  const scale = from.scale === to.scale ? to.scale : 1 / mix(1 / from.scale, 1 / to.scale);
  return { x: mix(from.x, to.x), y: mix(from.y, to.y), scale };
}
