// The field of a battle: each side's units in columns by the number that they need, and the sea.

/** @import { FightPage, Shown, Side, Stack, Units, Volley } from "./types.js" */
import { seatLabel } from "../components/badges.js";
import { die } from "../components/dice.js";
import { button, div, html } from "../lib/dom.js";
import { count } from "../text/words.js";
import { chips, unitIcon, unitsInWords } from "./icons.js";
import { seatOf } from "./parts.js";

/**
 * What the player has picked on the page, and how to change it.
 * @typedef {object} Picking
 * @property {Units} losses
 * @property {number[]} targets
 * @property {(unit: string) => void} pick
 * @property {(unit: string) => void} spare
 * @property {(ship: number) => void} aim
 */

const USUAL_COLUMNS = 4;
const POSTS = { line: "", silent: "setting up", outside: "next door" };

/**
 * The dice that hit come first, and stand out.
 * @param {Volley["shots"]} shots
 * @param {number} seat
 * @param {string} stage
 */
function drawShots(shots, seat, stage) {
  const faces = shots.map(([, needs, face]) => ({ face, hits: face <= needs }));
  const hits = count(faces.filter((each) => each.hits).length, "hit", "hits");
  const label = `${faces.map((each) => each.face).join(", ")}: ${hits}`;
  const dice = faces
    .toSorted((a, b) => a.face - b.face)
    .map((each) => die(each.face, seat, each.hits ? "won" : "unused"));
  return html(
    "div",
    {
      class: "rw-shots",
      role: "img",
      "aria-label": label,
      "data-stage": stage,
      "data-many": dice.length > 12,
      hidden: !dice.length,
    },
    ...dice,
  );
}

/**
 * @param {Shown<FightPage>} shown
 * @param {Stack} stack
 * @param {Picking | null} picking If this side is choosing its losses.
 * @param {number} picked
 */
function drawStack({ units, page }, { unit, number, marked, post }, picking, picked) {
  const note = [POSTS[post], marked ? `${marked} hit` : ""].filter(Boolean).join(", ");
  const parts = [
    unitIcon(unit),
    html("b", {}, String(number)),
    html("span", {}, units[unit].label),
    html("small", {}, note),
    ...(picked ? [html("em", {}, `−${picked}`)] : []),
  ];
  const canFall = page.to_lose.some((allowed) => allowed[Number(units[unit].air)] > 0);
  if (!picking || post === "outside" || number === marked || !canFall)
    return html("div", { class: "rw-stack", "data-post": post }, ...parts);
  return button(parts, () => picking.pick(unit), {
    class: "rw-stack",
    "data-key": `${unit} ${post}`,
    "data-repeats": true,
    "aria-label": `Lose one ${units[unit].label}: ${picked} of ${number - marked} picked`,
  });
}

/**
 * @param {Shown<FightPage>} shown
 * @param {Side} side
 * @param {Picking | null} picking
 */
function drawCasualties(shown, side, picking) {
  const { units, page } = shown;
  const { name, lost } = page.sides[side];
  const seat = seatOf(shown, name);
  /** @type {(title: string, nodes: HTMLElement[]) => HTMLElement[]} */
  const list = (title, nodes) =>
    nodes.length ? [div("rw-heading", title), div("rw-chips", ...nodes)] : [];
  const picks = Object.entries(picking?.losses ?? {}).map(([unit, number]) =>
    button(chips({ [unit]: number }, units, seat)[0], () => picking?.spare(unit), {
      class: "rw-pick",
      "data-key": `spare ${unit}`,
      "data-repeats": true,
      "aria-label": `Keep one ${units[unit].label}`,
    }),
  );
  return div(
    "rw-casualties",
    seatLabel(seat, name, "b"),
    ...list("To lose", picks),
    ...list("Lost", chips(lost, units, seat)),
    ...list("Withdrawn", side === "defender" ? chips(page.withdrawn, units, seat) : []),
    ...list("Retreated", side === "attacker" ? chips(page.retreated, units, seat) : []),
  );
}

/**
 * @param {Shown<FightPage>} shown
 * @param {Side} side
 * @param {Picking | null} picking
 */
export function drawSide(shown, side, picking) {
  const { sides, volleys } = shown.page;
  const { name, stacks } = sides[side];
  const seat = seatOf(shown, name);
  const stage = side === "attacker" ? "attack" : "defend";
  const stages = side === "attacker" ? ["strike", stage] : [stage];
  const shots = volleys.flatMap((volley) => (stages.includes(volley.stage) ? volley.shots : []));
  const needed = [...sides.attacker.stacks, ...sides.defender.stacks].map((stack) => stack.needs);
  needed.push(...volleys.flatMap((volley) => volley.shots.map(([, needs]) => needs)));
  const least = needed.includes(0) ? 0 : 1;
  const left = new Map(Object.entries(picking?.losses ?? {}));

  /** Landed guns fall before those that can fire. @param {Stack} stack */
  function share({ unit, number, post }) {
    const picked = post === "outside" ? 0 : Math.min(number, left.get(unit) ?? 0);
    left.set(unit, (left.get(unit) ?? 0) - picked);
    return picked;
  }

  const columns = Array.from(
    { length: Math.max(USUAL_COLUMNS, ...needed) - least + 1 },
    (_, index) => {
      const needs = least + index;
      const title = needs > 1 ? `Hits on 1–${needs}` : needs ? "Hits on 1" : "Not firing";
      const here = stacks.filter((stack) => stack.needs === needs);
      const rolled = shots.filter((shot) => shot[1] === needs);
      return html(
        "div",
        { class: "rw-column", role: "group", "aria-label": `${name}: ${title}` },
        div("rw-heading", title),
        div("rw-stacks", ...here.map((stack) => drawStack(shown, stack, picking, share(stack)))),
        drawShots(rolled, seat, stage),
      );
    },
  );
  return [
    drawCasualties(shown, side, picking),
    html("div", { class: "rw-columns", "data-seat": seat }, ...columns),
  ];
}

/**
 * Ships and the opening fire.
 * @param {Shown<FightPage>} shown
 * @param {Picking | null} aiming
 */
export function drawOpening(shown, aiming) {
  const { units, page } = shown;
  const [ours, theirs] = [page.sides.attacker, page.sides.defender].map(({ name }) =>
    seatOf(shown, name),
  );
  const shotsOf = (/** @type {string} */ stage) =>
    page.volleys.find((v) => v.stage === stage)?.shots ?? [];
  /** @type {(force: Units, seat: number, stage: string) => HTMLElement} */
  const battery = (force, seat, stage) =>
    div("rw-battery", ...chips(force, units, seat), drawShots(shotsOf(stage), seat, stage));

  const ships = page.transports.map(({ cargo, state }, index) => {
    const guns = (aiming?.targets ?? page.targets).filter((target) => target === index).length;
    const status =
      state === "afloat" ? (guns ? `under ${count(guns, "gun", "guns")}` : "at sea") : state;
    const attributes = { class: "rw-ship", "data-state": state, "data-aimed": guns > 0 };
    const label = `Aim a gun at the transport with ${unitsInWords(cargo, units)}: ${status}`;
    const node = aiming
      ? button("", () => aiming.aim(index), {
          ...attributes,
          "data-key": `ship ${index}`,
          "data-repeats": true,
          "aria-label": label,
        })
      : html("div", attributes);
    node.append(unitIcon("transport"), ...chips(cargo, units, ours), html("small", {}, status));
    return node;
  });
  return [
    ...(page.battleships ? [battery({ battleship: page.battleships }, ours, "bombard")] : []),
    ...ships,
    ...(ships.length && page.guns && page.round === 1
      ? [battery({ artillery: page.guns }, theirs, "coastal")]
      : []),
    ...(page.aa_gun ? [battery({ aa_gun: 1 }, theirs, "flak")] : []),
  ];
}
