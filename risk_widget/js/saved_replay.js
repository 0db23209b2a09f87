// The entry point of a replay that was saved as a page. Its steps are in the page, not in a kernel.

/** @import { BoardDisplay, SavedReplay } from "./messages.js" */
/** @import { Placement } from "./types.js" */
import { plainModel } from "./lib/model.js";
import { followSystemTheme } from "./lib/theme.js";
import { showReplay } from "./replay.js";

/**
 * Each step as JSON, which is parsed only when it is shown.
 * @param {string} packed
 */
async function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return (await new Response(stream).text()).split("\n");
}

/** @param {Placement & {board: BoardDisplay}} context */
async function render({ el, signal, board }) {
  followSystemTheme();
  /** @type {SavedReplay} */
  const saved = JSON.parse(document.querySelector("#replay")?.textContent ?? "");
  const { outline, seat, eyes } = saved;
  /** A link may name a step, as in game.html#120. */
  const linkedStep = () =>
    /^#\d+$/.test(location.hash) ? Math.min(+location.hash.slice(1), outline.last_step) : null;
  const traits = {
    step: linkedStep() ?? saved.step,
    last_step: outline.last_step,
    seat,
    eyes,
    _board: board,
    _review: saved.review ?? {},
    _seat_names: outline.names,
    _turn_steps: outline.turn_steps,
    _is_saved: true,
  };
  const { model } = plainModel(traits, () => {});
  /** @type {Promise<string[]>[]} */
  const views = [];

  async function showStep() {
    const view = () => (model.get("eyes") ?? -1) + 1;
    const asked = view();
    const steps = await (views[asked] ??= unpack(saved.views[asked]));
    if (asked === view()) model.set("_moment", JSON.parse(steps[model.get("step")]));
  }

  await showStep();
  for (const trait of ["step", "eyes"]) model.on(`change:${trait}`, showStep);
  addEventListener("hashchange", () => model.set("step", linkedStep() ?? saved.step));
  showReplay({ model, el, signal }).focus({ preventScroll: true });
}

export default { render };
