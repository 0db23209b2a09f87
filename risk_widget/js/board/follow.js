// When the view goes to the action. What the player asks for is always shown. What others do is
// shown only if the player is not busy looking elsewhere.

/** @import { Artwork, Move } from "../messages.js" */
/** @import { Sketch } from "../types.js" */
/** @import { Atlas } from "./atlas.js" */
/** @import { Place } from "./finder.js" */
/** @import { Marks } from "./marks.js" */
/** @import { Zoom } from "./zoom.js" */
import { READABLE, gapAround } from "./layout.js";

const ELBOW_ROOM = 28; // pixels between markers that have rings and tags
const FAR_OUT = 0.5; // a scale at which a plan's arrows would be lost among the markers

/**
 * @param {Artwork} artwork
 * @param {Atlas} atlas
 * @param {Pick<Zoom, "reveal" | "frame" | "shows" | "scale" | "isSteered">} zoom
 */
export function createFollower({ territories, continents }, atlas, zoom) {
  /** @param {(string | null)[]} names */
  const pointsOf = (names) =>
    [...new Set(names)].flatMap((name) => (name === null ? [] : [territories[name].marker]));
  const pointsIn = (/** @type {Place} */ { name, isContinent }) =>
    pointsOf(isContinent ? continents[name].territories : [name]);
  /** What was last followed, so that a redraw does not pull the view back. */
  const last = { choice: "", plan: "", sources: "", insisted: "" };
  /** @type {string[]} */
  let opening = [];
  /** @type {(kind: keyof typeof last, what: unknown) => boolean} */
  const isNew = (kind, what) => last[kind] !== (last[kind] = JSON.stringify(what));

  /** Zooms in only if the markers would be too close to tell apart. @param {(string | null)[]} names */
  function showApart(names) {
    const points = pointsOf(names);
    const gap = Math.min(...points.map((point) => gapAround(point, points)));
    zoom.reveal(points, gap * zoom.scale < ELBOW_ROOM * READABLE ? READABLE : 0);
  }

  /** @param {string[]} sources */
  function showAny(sources) {
    const points = pointsOf(sources);
    if (!zoom.isSteered && !points.some(zoom.shows)) zoom.reveal(points);
  }

  return {
    /** @type {(marks: Marks, sketch?: Sketch) => void} */
    marks({ from, to, targets, sources, legend }, sketch) {
      const isChoosing = from !== null && Object.keys(targets).length > 0;
      if (isNew("choice", isChoosing && [from, to]) && isChoosing) {
        const { twoWay, onlyTo } = atlas(from);
        const near = [...twoWay, ...onlyTo].filter((name) => name in targets);
        showApart(to === null ? [from, ...near] : [to, from, ...near]);
      }
      if (isNew("sources", sources.length && legend) && from === null) showAny(sources);
      const { places = [], attacks = [], fortify = [] } = sketch ?? {};
      const steps = [
        ...places.map(([name]) => name),
        ...[...attacks, ...fortify].flatMap(([a, b]) => [a, b]),
      ];
      if (isNew("plan", steps)) zoom.reveal(pointsOf(steps), zoom.scale < FAR_OUT ? READABLE : 0);
      if (from === null) last.insisted = "";
    },
    /** For a map that has only now got its place on the page. @param {Marks} marks */
    start({ from, sources }) {
      zoom.reveal(pointsOf(from === null ? opening : [from]));
      if (from === null) showAny(sources);
    },
    /** @param {string[]} names */
    openAt(names) {
      opening = names;
      zoom.reveal(pointsOf(names));
    },
    /** @param {Move} move */
    move({ source, target }) {
      if (!zoom.isSteered) zoom.reveal(pointsOf([target, source]));
    },
    /** @param {string[]} names */
    insist(names) {
      if (isNew("insisted", names)) zoom.reveal(pointsOf(names));
    },
    /** @param {string} name */
    focus: (name) => zoom.reveal(pointsOf([name])),
    /** @param {Place} place */
    glance: (place) => zoom.reveal(pointsIn(place)),
    /** @param {Place} place */
    visit: (place) => zoom.frame(pointsIn(place), Math.max(zoom.scale, 1)),
  };
}
