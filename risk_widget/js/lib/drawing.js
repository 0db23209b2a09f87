// Drawing once a frame, however often the state changes in it.

/**
 * A hidden tab has no frames, so nothing that is timed or sent may wait for `draw`.
 * @param {EventTarget} root
 * @param {AbortSignal} signal
 * @param {() => void} draw
 */
export function drawOnceAFrame(root, signal, draw) {
  let frame = 0;

  function request() {
    if (!signal.aborted) frame ||= requestAnimationFrame(flush);
  }

  /** Draws at once, if a draw has been requested. */
  function flush() {
    if (!frame) return;
    cancel();
    draw();
  }

  function cancel() {
    cancelAnimationFrame(frame);
    frame = 0;
  }

  /** @param {Event} event */
  function beforeClick({ target }) {
    // A checkbox or a radio button has changed by now, and a draw would change it back.
    if (!(/** @type {Element} */ (target).matches("input"))) flush();
  }

  // Input acts on the buttons and the focus that the last draw left, so they must be current.
  for (const type of ["keydown", "keyup", "pointerdown"])
    root.addEventListener(type, flush, { capture: true, signal });
  root.addEventListener("click", beforeClick, { capture: true, signal });
  // Space clicks after its keyup, and the next key goes to whatever has the focus by then.
  root.addEventListener("click", (e) => /** @type {UIEvent} */ (e).detail || flush(), { signal });
  signal.addEventListener("abort", cancel);
  return { request, flush };
}
