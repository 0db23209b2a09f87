// The map with its markers and marks. It draws what it is told and knows no rules.

/** @import { BoardDisplay, Move, Position } from "../messages.js" */
/** @import { Sketch } from "../types.js" */
/** @import { Camera, View } from "./camera.js" */
/** @import { Place } from "./finder.js" */
/** @import { Marks } from "./marks.js" */
import { div, html, set } from "../lib/dom.js";
import { atlasOf } from "./atlas.js";
import { createFinder } from "./finder.js";
import { homeView } from "./fit.js";
import { createFollower } from "./follow.js";
import { createLand, scaleLines } from "./land.js";
import { boostAt, layOut } from "./layout.js";
import { createLegend, hasFreeCorner } from "./legend.js";
import { createLettering } from "./lettering.js";
import { createMarkers } from "./markers.js";
import { boundsByName } from "./outline.js";
import { createOverlay } from "./overlay.js";
import { watchPointing } from "./pointing.js";
import { createTip } from "./tip.js";
import { createZoom } from "./zoom.js";

const TIP_REACH = 80; // pixels

/**
 * @param {BoardDisplay} data
 * @param {(name: string, event: MouseEvent) => void} [onPick]
 */
export function createBoard(data, onPick) {
  const { artwork } = data;
  const atlas = atlasOf(data);
  const bounds = boundsByName(artwork);
  const [land, lettering] = [createLand(artwork), createLettering(data, spotlight)];
  const markers = createMarkers(artwork, atlas, Boolean(onPick));
  const overlay = createOverlay(lettering.arrows);
  const [legend, tip] = [createLegend(artwork), createTip(data, atlas)];
  const stage = html(
    "div",
    { class: "rw-stage", "data-repeats": true, "data-backdrop": Boolean(artwork.backdrop) },
    ...land.layers,
    lettering.el,
    ...markers.nodes,
    ...overlay.layers,
  );
  const zoom = createZoom(stage, artwork.size, {
    onChange: onView,
    home: (camera) => homeView(camera, el),
  });
  const follow = createFollower(artwork, atlas, zoom);
  const finder = createFinder(data, atlas, {
    preview,
    choose,
    toggle: (isOpen) => set(el, { "data-finding": isOpen }),
  });
  const credit = html("small", { class: "rw-credit", title: artwork.credit }, artwork.credit);
  const bar = div("rw-map-bar", credit, div("rw-map-tools", finder.opener, ...zoom.buttons));
  const isRoomy = hasFreeCorner(artwork, [...bounds.values()]);
  const attributes = {
    class: "rw-board",
    role: "group",
    "aria-label": "Map",
    "data-roomy": isRoomy,
  };
  const el = html("div", attributes, zoom.el, bar, finder.el);
  (isRoomy ? stage : bar).prepend(legend.el);
  zoom.el.append(tip.el);

  /** @type {Parameters<typeof show> | null} */
  let shown = null;
  /** @type {[View, Camera] | null} */
  let seen = null;
  let [boost, layout] = [1, layOut(artwork, 1, bounds)];
  /** @type {string | null} */
  let pointed = null;
  /** @type {string | null} */
  let lit = null;

  lettering.arrange(layout);
  watchPointing(stage, onPick ?? (() => {}), point, (name) => follow.focus(name));
  stage.addEventListener("pointerdown", ({ target }) => {
    if (!(/** @type {Element} */ (target).closest(".rw-continent"))) spotlight(null);
  });
  const onPage = new ResizeObserver(() => lettering.fitText() && onPage.disconnect());
  onPage.observe(stage);

  /** @type {(view: View, camera: Camera) => void} */
  function onView(view, camera) {
    const [before, { scale }] = [seen?.[0].scale, view];
    const now = boostAt(artwork.size, scale, camera.least);
    seen = [view, camera];
    if (scale !== before) scaleLines(stage, scale, now);
    if (now !== boost) {
      [boost, layout] = [now, layOut(artwork, now, bounds)];
      lettering.arrange(layout);
      drawMarks();
    }
    if (!before && shown) follow.start(shown[1]);
    drawPointed();
  }

  /** @type {(name: string | null, isDelayed?: boolean) => void} */
  function point(name, isDelayed = false) {
    pointed = name;
    set(tip.el, { "data-delayed": isDelayed });
    drawPointed();
  }

  /** The view may have left behind what the pointer was on. @type {(name: string, view: View, camera: Camera) => boolean} */
  function isNearFrame(name, view, camera) {
    const at = camera.toPixels(view, artwork.territories[name].marker);
    return at.every((pixel, axis) => pixel > -TIP_REACH && pixel < camera.frame[axis] + TIP_REACH);
  }

  function drawPointed() {
    if (pointed === null || !seen || !isNearFrame(pointed, ...seen)) {
      land.outline([], false);
      return tip.hide();
    }
    const [[view, camera], { twoWay, onlyTo }] = [seen, atlas(pointed)];
    const at = camera.toPixels(view, artwork.territories[pointed].marker);
    tip.show(pointed, shown?.[0] ?? null, at, camera.frame);
    const isSource = pointed === shown?.[1].from; // whose targets have rings
    land.outline(isSource ? [] : [...twoWay, ...onlyTo], tip.el.hasAttribute("data-delayed"));
  }

  /** @param {string | null} continent */
  function spotlight(continent) {
    if (continent === lit) return;
    lit = continent;
    light(continent === null ? null : data.continents[continent].territories, continent);
  }

  /** @type {(names: string[] | null, continent?: string | null) => void} */
  function light(names, continent = null) {
    land.spotlight(continent, names);
    for (const part of [lettering, markers]) part.spotlight(names);
  }

  /** @type {(place: Place | null, byKey?: boolean) => void} */
  function preview(place, byKey) {
    spotlight(place?.isContinent ? place.name : null);
    const name = place && !place.isContinent ? place.name : null;
    if (place && byKey) follow.glance(place);
    point(name !== null && zoom.shows(artwork.territories[name].marker) ? name : null);
  }

  /** @param {Place} place */
  function choose(place) {
    const [name] = place.isContinent ? data.continents[place.name].territories : [place.name];
    markers.node(name)?.focus({ preventScroll: true });
    follow.visit(place);
    spotlight(place.isContinent ? place.name : null);
    point(place.isContinent ? null : name);
  }

  function drawMarks() {
    if (!shown) return;
    const [position, marks, sketch, played] = shown;
    markers.thin(layout, position, marks);
    overlay.show(layout, marks, sketch, played);
  }

  /**
   * @param {Position} position
   * @param {Marks} marks
   * @param {Sketch} [sketch]
   * @param {Sketch} [played] Drawn beside the sketch.
   */
  function show(position, marks, sketch, played) {
    shown = [position, marks, sketch, played];
    land.select([marks.from, marks.to].filter((name) => name !== null));
    for (const part of [land, lettering, finder]) part.show(position);
    markers.show(position, marks);
    legend.show(marks.legend);
    drawMarks();
    drawPointed();
    follow.marks(marks, sketch ?? played);
  }

  return {
    el,
    show,
    marker: markers.node,
    /** Fades all but some territories. */
    light,
    /**
     * Floats a move's gains and losses over the map.
     * @param {Move} move
     * @param {boolean} follows Whether the view goes to it.
     */
    animate(move, follows) {
      overlay.animate(layout, move);
      if (follows) follow.move(move);
    },
    /** For territories that the player must see, whatever they were looking at. */
    reveal: follow.insist,
    /** Where the view goes for a position that has just been set up. The first matters most. */
    openAt: follow.openAt,
    /**
     * Returns whether the key was one of the map's.
     * @param {KeyboardEvent} event
     */
    onKey(event) {
      const { key, ctrlKey, metaKey, altKey } = event;
      if (key === "Escape" && lit !== null) spotlight(null);
      else if (/^[f/]$/i.test(key) && !ctrlKey && !metaKey && !altKey) finder.open();
      else return zoom.onKey(event);
      return true;
    },
  };
}
