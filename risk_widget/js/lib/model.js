// A model like anywidget's, for a page that has no widget of its own behind it.

/** @import { Model } from "../types.js" */

/**
 * `emit` calls the model's listeners.
 * @param {Record<string, unknown>} traits
 * @param {(request: any) => void} send
 */
export function plainModel(traits, send) {
  const events = new EventTarget();
  const emit = (/** @type {string} */ name, /** @type {unknown} */ detail = null) =>
    events.dispatchEvent(new CustomEvent(name, { detail }));
  /** @type {Model} */
  const model = {
    get: (name) => traits[name],
    set(name, value) {
      if (traits[name] === value) return;
      traits[name] = value;
      emit(`change:${name}`);
    },
    save_changes() {},
    send,
    on: (name, listener) =>
      events.addEventListener(name, (event) => listener(/** @type {CustomEvent} */ (event).detail)),
  };
  return { model, emit };
}
