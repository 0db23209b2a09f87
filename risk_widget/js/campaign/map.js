// The world: its shapes, a marker for each place, and the arrows of this turn's moves.

/** @import { CampaignBoard } from "../messages.js" */
/** @import { CampaignState } from "./state.js" */
import { unitIcon, unitsInWords } from "../battle_board/icons.js";
import { nearestToward } from "../board/markers.js";
import { createZoom } from "../board/zoom.js";
import { div, html, redraw, set, svg } from "../lib/dom.js";
import { percent, sum } from "../text/words.js";
import { drawArrow, stretches } from "./arrows.js";

const [NEAR, USUAL] = [0.6, 0.8]; // pixels to a unit: from which each type has a chip, and at first
const NAMED = 0.45; // from which places have their names
const TAGS = { battle: "Battle", raid: "Raid", capture: "Take" };
const FIXTURES = ["aa_gun", "industrial_complex"];

/**
 * A place's units, by the seat of each power that has any.
 * @param {[number, string, number][]} stacks
 */
export function forcesOf(stacks) {
  /** @type {Map<number, Record<string, number>>} */
  const forces = new Map();
  for (const [seat, unit, number] of stacks)
    forces.set(seat, { ...forces.get(seat), [unit]: number });
  return [...forces];
}

/** From afar each power has one number, which leaves out guns and complexes. @param {[number, string, number][]} stacks */
function drawForces(stacks) {
  const chips = stacks.map(([seat, unit, number]) => {
    const label = FIXTURES.includes(unit) && number === 1 ? [] : [String(number)];
    return html("span", { class: "rw-chip", "data-seat": seat }, unitIcon(unit), ...label);
  });
  const totals = forcesOf(stacks).flatMap(([seat, units]) => {
    const total = sum(
      Object.keys(units).map((unit) => (FIXTURES.includes(unit) ? 0 : units[unit])),
    );
    return total ? [html("span", { class: "rw-total", "data-seat": seat }, String(total))] : [];
  });
  return [div("rw-chips", ...chips), div("rw-totals", ...totals)];
}

/** @type {(board: CampaignBoard, name: string) => {shape: SVGElement, marker: HTMLElement, forces: HTMLElement, tag: HTMLElement}} */
function createPlace({ places, size, capitals }, name) {
  const { path, at, value, neighbors } = places[name];
  const isIsland = value !== null && neighbors.every((near) => places[near].value === null);
  const kind = value === null ? "sea" : "land";
  const shape = svg("path", { d: path, "data-place": name, "data-kind": kind });
  const worth = value ? [html("i", {}, String(value))] : [];
  const title = html(
    "span",
    { class: "rw-spot-name" },
    `${capitals.includes(name) ? "★ " : ""}${name}`,
    ...worth,
  );
  const [forces, tag] = [div("rw-forces"), div("rw-spot-tag")];
  const attributes = {
    type: "button",
    class: "rw-spot",
    "data-territory": name,
    "data-island": isIsland,
    "data-capital": capitals.includes(name),
    "data-kind": kind,
  };
  const marker = html("button", attributes, title, forces, tag);
  [marker.style.left, marker.style.top] = at.map((each, axis) => `${(100 * each) / size[axis]}%`);
  return { shape, marker, forces, tag };
}

/** @param {Event} event */
function placeAt({ target }) {
  const node = /** @type {Element} */ (target).closest("[data-territory], [data-place]");
  return node?.getAttribute("data-territory") ?? node?.getAttribute("data-place") ?? null;
}

/** @param {CampaignBoard} board @param {CampaignState} state @param {HTMLElement} card Floats over it. */
export function createMap(board, state, card) {
  const { size, places } = board;
  const parts = new Map(Object.keys(places).map((name) => [name, createPlace(board, name)]));
  const points = Object.fromEntries(
    Object.entries(places).map(([n, { at }]) => [n, { marker: at }]),
  );
  const shapes = (/** @type {string} */ kind) =>
    [...parts.values()].map(({ shape }) => shape).filter((shape) => shape.dataset.kind === kind);
  const canals = Object.entries(board.canals).map(([name, [cx, cy]]) =>
    svg("circle", { class: "rw-canal", cx, cy, r: 6 }, svg("title", {}, `${name} Canal`)),
  );
  const attributes = { viewBox: `0 0 ${size.join(" ")}`, "aria-hidden": "true" };
  const scenery = svg("path", { class: "rw-scenery", d: board.scenery });
  const ground = svg(
    "svg",
    { ...attributes, class: "rw-world" },
    ...shapes("sea"),
    scenery,
    ...shapes("land"),
    ...canals,
  );
  const [outlines, arrows] = [svg("g", { class: "rw-outlines" }), svg("g")];
  const overlay = svg("svg", { ...attributes, class: "rw-overlay" }, outlines, arrows);
  const stage = div(
    "rw-globe",
    ground,
    overlay,
    ...[...parts.values()].map(({ marker }) => marker),
  );
  let current = state.position.battles[0]?.place ?? board.capitals[state.position.power];
  const zoom = createZoom(stage, size, {
    home: (camera) =>
      camera.bounded({ x: places[current].at[0], y: places[current].at[1], scale: USUAL }),
    onChange({ scale }) {
      set(stage, { "data-far": scale < NEAR, "data-nameless": scale < NAMED });
      stage.style.setProperty("--zoom", Math.min(Math.max(scale, 0.72), 1.25).toFixed(2));
    },
  });
  let followed = "";

  /** @param {string} name */
  function focus(name) {
    current = name;
    parts.get(name)?.marker.focus({ preventScroll: true });
    zoom.reveal([places[name].at]);
    state.changed();
  }

  stage.addEventListener("click", (event) => {
    const name = placeAt(event);
    if (name) state.click((current = name), event.shiftKey);
  });
  for (const type of ["pointerover", "focusin"])
    stage.addEventListener(type, (event) => state.point(placeAt(event)));
  stage.addEventListener("pointerleave", () => state.point(null));
  stage.addEventListener("keydown", (event) => {
    const next = nearestToward(points, current, event);
    if (next) focus(next);
  });

  /** The map goes to each power's capital as its turn begins, and then from battle to battle. */
  function follow() {
    const { round, power, phase, battles, arrows: moves, powers } = state.position;
    const isPlanning = phase === "combat_move";
    const isFollowing = !isPlanning || !state.plays(powers[power].name);
    const fronts = isFollowing ? battles.map(({ place }) => place) : [];
    if (isPlanning) fronts.reverse();
    const key = [round, power, state.frame?.fight?.territory ?? fronts[0]];
    if (followed === (followed = key.join()) || zoom.isSteered) return;
    if (key[2]) zoom.reveal([key[2], ...fronts].map((place) => places[place].at));
    else if (!moves.length) zoom.reveal([places[(current = board.capitals[power])].at]);
  }

  /** @param {string} name */
  function description(name) {
    const { owner, armies, powers } = state.position;
    const holder =
      name in owner
        ? [`${powers[owner[name] ?? -1]?.name ?? "neutral"}, worth ${places[name].value}`]
        : [];
    const forces = forcesOf(armies[name]).map(
      ([seat, units]) => `${powers[seat].name} has ${unitsInWords(units, board.units)}`,
    );
    return [name, ...holder, ...forces].join(". ");
  }

  /** @type {(name: string, going: number | undefined, taken: Set<string | null>) => string} */
  function tagOf(name, going, taken) {
    const some = going && going < state.picked.size ? [`${going} of ${state.picked.size}`] : [];
    const [pointed, preview] = state.preview ?? [];
    if (pointed === name && preview)
      return [...some, `${percent(preview.captures)} if sent`].join(" · ");
    if (going && state.position.owner[name] === null) return `Neutral: ${board.neutral_fee} IPC`;
    if (some.length) return some[0];
    if (taken.has(name)) return "Taken";
    if (state.prompt?.airborne?.includes(name)) return "Plane in the air";
    const battle = state.position.battles.findLast(({ place }) => place === name);
    const odds = battle && state.odds.get(battle.key);
    return odds && !odds.trouble ? percent(odds.captures) : battle ? TAGS[battle.kind] : "";
  }

  return {
    el: div("rw-atlas", zoom.el, div("rw-atlas-tools", ...zoom.buttons), card),
    zoom,
    reveal: (/** @type {string} */ name) => zoom.reveal([places[name].at], USUAL),
    /** To the next place that a click would send units to or, with none picked, pick units in. */
    focusNext(step = 1) {
      const names = [
        ...(state.targets.size ? state.targets.keys() : Object.keys(state.prompt?.groups ?? {})),
      ];
      const isNeutral = (/** @type {string} */ name) => Number(state.position.owner[name] === null);
      names.sort((a, b) => isNeutral(a) - isNeutral(b));
      const isOnMap = stage.matches(":focus-within");
      const index = names.indexOf(current) + (isOnMap || !names.includes(current) ? step : 0);
      if (names.length) focus(names[(Math.max(index, -1) + names.length) % names.length]);
    },
    show() {
      const { position, targets, sources } = state;
      const taken = new Set(
        state.news?.reports.flatMap((each) => (each.is_capture ? [each.place] : [])),
      );
      for (const [name, { shape, marker, forces, tag }] of parts) {
        const ring = sources.includes(name) ? "from" : targets.has(name) ? "target" : null;
        const [label, words] = [description(name), tagOf(name, targets.get(name), taken)];
        set(shape, { "data-seat": position.owner[name] });
        set(marker, {
          "aria-label": `${label}${ring === "target" ? ". Can be picked as the target" : ""}`,
          title: label,
          tabindex: name === current ? 0 : -1,
          "data-ring": ring,
        });
        redraw(forces, position.armies[name], () => drawForces(position.armies[name]));
        redraw(tag, words, () => (words ? [words] : []));
      }
      const outlined = [...targets.keys(), ...sources].filter((name) => name in position.owner);
      redraw(outlines, outlined, () =>
        outlined.map((name) =>
          svg("path", { d: places[name].path, "data-from": sources.includes(name) }),
        ),
      );
      redraw(arrows, position.arrows, () =>
        position.arrows.flatMap(([from, to, isFire]) =>
          stretches(places[from].at, places[to].at, size[0]).map((ends) => drawArrow(ends, isFire)),
        ),
      );
      follow();
    },
  };
}
