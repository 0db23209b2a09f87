// Writing out what the kernel or the broker has shortened, since it would grow with a large map.

/** @import { Prompt, RiskFrame, TableUpdate } from "../messages.js" */

/**
 * Lets territories be looked up by any name: every plain object has a "constructor".
 * @param {unknown} data
 */
function forgetPrototypes(data) {
  if (!data || typeof data !== "object" || Array.isArray(data)) return;
  Object.values(Object.setPrototypeOf(data, null)).forEach(forgetPrototypes);
}

/** @param {Prompt} prompt */
function fillTargets({ sources = {}, reachable = [] }) {
  for (const { targets, reach } of Object.values(sources)) {
    if (!reach) continue;
    const bits = [...BigInt(`0x${reach}`).toString(2)].reverse();
    bits.forEach((bit, index) => bit === "1" && (targets[reachable[index]] = null));
  }
}

/**
 * After an update's first frame, each may have only the territories that have changed.
 * @param {RiskFrame[]} frames
 */
function fillPositions(frames) {
  frames.slice(1).forEach(({ position }, index) => {
    const before = frames[index].position;
    position.owner = { ...before.owner, ...position.owner };
    position.armies = { ...before.armies, ...position.armies };
  });
}

/**
 * In place. Doing it twice does no harm, as when two views of a table share a message.
 * @param {TableUpdate} update
 */
export function writeOut({ prompt, frames }) {
  forgetPrototypes(prompt);
  if (prompt) fillTargets(prompt);
  fillPositions(frames);
}
