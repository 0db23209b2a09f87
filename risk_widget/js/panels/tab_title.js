// Whose turn it is in an online game, in the browser's tab. A hidden tab is not drawn, so this follows updates.

/** @import { TableUpdate } from "../messages.js" */
import { isOver, nameOf, possessive } from "../text/seats.js";

const YOURS = "Your move · ";

/**
 * @param {boolean} isGuest A guest's page has the title to itself, and a notebook's is only marked.
 * @param {AbortSignal} signal
 */
export function createTabTitle(isGuest, signal) {
  let [others, isMarked] = ["", false];

  /** @param {boolean} isYours */
  function mark(isYours) {
    if (isYours || isMarked)
      document.title = (isYours ? YOURS : "") + document.title.replace(YOURS, "");
    isMarked = isYours;
  }

  signal.addEventListener("abort", () => mark(false));
  return (/** @type {TableUpdate} */ { room, prompt, frames }) => {
    const position = frames.at(-1)?.position;
    if (position)
      others = isOver(position)
        ? "Game over · "
        : `${possessive(nameOf(position, position.turn))} turn · `;
    if (isGuest) document.title = `${prompt?.asks ? YOURS : room?.started ? others : ""}Risk`;
    else mark(Boolean(room && prompt?.asks));
  };
}
