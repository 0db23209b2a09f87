// The map that is being edited, with its land in the colors of its continents.

/** @import { Artwork } from "../messages.js" */
/** @import { Camera, View } from "../board/camera.js" */
/** @import { Ask, Point } from "../types.js" */
/** @import { Tools } from "./tools.js" */
import { RIM_COLORS } from "../board/atlas.js";
import { clamp } from "../board/camera.js";
import { createFinder } from "../board/finder.js";
import { homeView } from "../board/fit.js";
import { createLand, scaleLines } from "../board/land.js";
import { boostAt, layOut } from "../board/layout.js";
import { createLettering } from "../board/lettering.js";
import { boundsByName } from "../board/outline.js";
import { territoryAt } from "../board/pointing.js";
import { createZoom } from "../board/zoom.js";
import { button, div, html, set, svg } from "../lib/dom.js";
import { watchToolDrags } from "./drags.js";
import { createCrosshair, createPins } from "./markers.js";

/** @type {(artwork: Artwork, continent: string | null) => string | null} */
export function colorOf({ continents }, continent) {
  const index = Object.keys(continents).indexOf(continent ?? "");
  return index < 0 ? null : `var(--rim-${index % RIM_COLORS})`;
}

/**
 * @param {Tools} tools
 * @param {Ask<boolean>} ask
 * @param {() => string} backdrop
 */
export function createCanvas(tools, ask, backdrop) {
  const pins = createPins(tools);
  const crosshair = createCrosshair(tools, (at) => zoom.reveal([at]));
  const [drawing, guide] = [html("div"), svg("path", { class: "rw-guide" })];
  const guides = svg("svg", { class: "rw-overlay", "aria-hidden": "true" }, guide);
  const stage = div("rw-stage", drawing, guides, pins.el, crosshair.el);
  const beginsDrag = watchToolDrags(stage, tools, ask, {
    pointAt,
    carry: pins.carry,
    line: (from, to) => set(guide, { d: `M${from}L${to}` }),
    tint: (name) =>
      parts.land.tint(name, colorOf(tools.shown.artwork, tools.brush) ?? "var(--act)"),
    clear() {
      set(guide, { d: null });
      tintAll();
      pins.show();
    },
  });
  const zoom = createZoom(stage, tools.shown.artwork.size, {
    onChange: onView,
    home: (camera) => homeView(camera, el),
    canDrag: (event) => !beginsDrag(event),
  });
  const enlarge = button("Make more room", () => ask("Enlarge"), {
    class: "rw-map-tool rw-find",
    title: "Enlarge the land beside its markers and names, so that more territories fit",
  });
  const buttons = div("rw-map-tools");
  const bar = div("rw-map-bar", enlarge, buttons);
  const el = html("div", { class: "rw-board", role: "group", "aria-label": "Map" }, zoom.el, bar);
  let [boost, parts] = [1, createParts()];
  let isFitted = false;

  function createParts() {
    const { shown, atlas } = tools;
    const artwork = { ...shown.artwork, backdrop: backdrop() };
    const [land, bounds] = [createLand(artwork), boundsByName(artwork)];
    const lettering = createLettering(shown, (continent) => land.spotlight(continent));
    const finder = createFinder(shown, atlas, {
      preview: () => {},
      choose: ({ name, isContinent }) =>
        visit(isContinent ? shown.continents[name].territories : [name]),
      toggle: (isOpen) => set(el, { "data-finding": isOpen }),
    });
    const arrange = () => lettering.arrange(layOut(artwork, boost, bounds));
    return { shown, land, lettering, finder, arrange, isNew: true };
  }

  function mount() {
    const { land, lettering, finder, shown } = parts;
    const { size } = shown.artwork;
    drawing.replaceChildren(...land.layers, lettering.el);
    buttons.replaceChildren(finder.opener, ...zoom.buttons);
    el.querySelector(".rw-finder")?.remove();
    el.append(finder.el);
    set(el, { "data-finding": false });
    set(stage, { "data-backdrop": Boolean(backdrop()) });
    set(guides, { viewBox: `0 0 ${size.join(" ")}` });
    zoom.resize(size);
    tintAll();
    parts.arrange();
    [isFitted, parts.isNew] = [lettering.fitText(), false];
  }

  function tintAll() {
    const { shown, atlas } = tools;
    for (const name of Object.keys(shown.cards))
      parts.land.tint(name, colorOf(shown.artwork, atlas(name).continent));
  }

  /** @type {(view: View, camera: Camera) => void} */
  function onView({ scale }, camera) {
    const before = boost;
    boost = boostAt(camera.size, scale, camera.least);
    scaleLines(stage, scale, boost);
    if (boost !== before) parts.arrange();
    isFitted ||= parts.lettering.fitText();
  }

  /** @type {(event: MouseEvent) => Point} */
  function pointAt(event) {
    const [[x, y], [width, height]] = [zoom.pointAt(event), tools.shown.artwork.size];
    return [clamp(0, x, width), clamp(0, y, height)];
  }

  const markerOf = (/** @type {string} */ name) => tools.shown.artwork.territories[name].marker;

  /** Selects the first, and brings them into view. @param {string[]} names */
  function visit(names) {
    tools.change({ selected: names[0], flagged: names });
    pins.focus(names[0]);
    zoom.frame(names.map(markerOf), Math.max(zoom.scale, 0.8));
  }

  /** Hands the keyboard to whatever the tool works with. */
  function focus() {
    show();
    if (!tools.wantsPoint) return pins.focus(tools.selected ?? undefined);
    const near = tools.selected === null ? null : markerOf(tools.selected);
    crosshair.goTo(near && zoom.shows(near) ? near : zoom.middle);
    crosshair.el.focus({ preventScroll: true });
  }

  function show() {
    const { shown, selected, atlas, tool, wantsPoint } = tools;
    if (shown !== parts.shown) parts = createParts();
    if (parts.isNew) mount();
    parts.land.select(selected === null ? [] : [selected]);
    const near = selected === null ? null : atlas(selected);
    parts.land.outline(near && tool === "border" ? [...near.twoWay, ...near.onlyTo] : [], false);
    pins.show();
    set(crosshair.el, { hidden: !wantsPoint });
    set(stage, { "data-tool": wantsPoint ? "point" : tool });
  }

  stage.addEventListener("click", (event) => {
    const [byKeyboard, name] = [event.detail === 0, territoryAt(event)];
    const keyed = () => (name === null ? crosshair.at : markerOf(name));
    if (tools.wantsPoint) tools.pickPoint(byKeyboard ? keyed() : pointAt(event));
    else tools.pick(name);
    if (byKeyboard && tools.tool === "move") focus();
  });
  stage.addEventListener("focusin", (event) => {
    const name = territoryAt(event);
    if (!(/** @type {Element} */ (event.target).matches(":focus-visible"))) return;
    if (name !== null) zoom.reveal([markerOf(name)]);
    else if (!zoom.shows(crosshair.at)) crosshair.goTo(zoom.middle);
  });

  return { el, show, focus, visit, onKey: zoom.onKey, find: () => parts.finder.open() };
}

/** @typedef {ReturnType<typeof createCanvas>} Canvas */
