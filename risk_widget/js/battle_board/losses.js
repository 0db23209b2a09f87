// Picking the units to lose. The kernel says how many land units and planes may make up the loss.

/** @import { FightPage, Shown } from "./types.js" */
import { count, sum } from "../text/words.js";

/** @param {FightPage} page */
export function lossesWanted({ to_lose: allowed, stage, is_at_sea: isAtSea }) {
  const sizes = [...new Set(allowed.map(sum))].sort((a, b) => a - b);
  const land = Math.min(...allowed.map(([units]) => units));
  const number =
    sizes.length > 1 ? `${sizes[0]} to ${sizes.at(-1)} units` : count(sizes[0], "unit", "units");
  if (stage === "flak") return `Pick ${count(sizes[0], "plane", "planes")} to lose.`;
  const least = `, at least ${land} of them ${isAtSea ? "afloat" : "on land"}`;
  return `Pick ${number} to lose${land && allowed.length > 1 ? least : ""}.`;
}

/** @type {(picks: string[], shown: Shown<FightPage>) => boolean} */
function fit(picks, { page, units }) {
  const planes = picks.filter((unit) => units[unit].air).length;
  return page.to_lose.some(([land, air]) => planes <= air && picks.length - planes <= land);
}

/** @type {(picks: string[], shown: Shown<FightPage>) => boolean} */
export function areAllowed(picks, { page, units }) {
  const planes = picks.filter((unit) => units[unit].air).length;
  return page.to_lose.some(([land, air]) => planes === air && picks.length - planes === land);
}

/**
 * One more pick. If that makes too many, the oldest pick that can give way to it does.
 * @type {(picks: string[], unit: string, shown: Shown<FightPage>) => string[]}
 */
export function withLoss(picks, unit, shown) {
  const { stacks } = shown.page.sides[shown.page.side ?? "attacker"];
  const exposed = stacks.filter((stack) => stack.unit === unit && stack.post !== "outside");
  const more = [...picks, unit];
  if (more.filter((each) => each === unit).length > sum(exposed.map((s) => s.number - s.marked)))
    return picks;
  const swaps = more.flatMap((each, n) => (each === unit ? [] : [more.toSpliced(n, 1)]));
  return [more, ...swaps].find((each) => fit(each, shown)) ?? picks;
}
