// The one module that anywidget is given. frontend.py adds the sources of all the others.
// anywidget allows a module two seconds to load, so the others are loaded as a view is rendered.

/** @import { Model, RenderContext } from "./types.js" */

/**
 * Gives each file a blob URL, and imports the last.
 * @param {[name: string, source: string][]} sources Dependencies first.
 */
async function importAll(sources) {
  /** @type {Record<string, string>} */
  const urls = {};
  let entry = "";
  for (const [name, source] of sources) {
    const linked = source.replace(/"module:([^"]+)"/g, (_, path) => JSON.stringify(urls[path]));
    const text = `${linked}\n//# sourceURL=risk-widget/${name}`;
    entry = urls[name] = URL.createObjectURL(new Blob([text], { type: "text/javascript" }));
  }
  try {
    return (await import(entry)).default;
  } finally {
    Object.values(urls).forEach((url) => URL.revokeObjectURL(url));
  }
}

/**
 * On a busy computer even this module can miss the two seconds, and anywidget then drops every
 * message from the kernel for good. This hands them to ipywidgets' own handler instead.
 * @param {Model} model
 */
async function reconnectIfLate(model) {
  const widget = await model.widget_manager.get_model(model.get("_comm_id"));
  // A message without a method does nothing, and fails only if anywidget has given up.
  await widget._handle_comm_msg({ content: { data: {} } }).catch(() => {
    const inherited = Object.getPrototypeOf(Object.getPrototypeOf(widget))._handle_comm_msg;
    widget._handle_comm_msg = inherited.bind(widget);
    widget.comm.on_msg(widget._handle_comm_msg);
    widget.comm.send({ method: "request_state" }, {});
  });
}

/**
 * marimo's editor cuts an output off at 610 pixels, which would hide the controls.
 * @param {HTMLElement} el
 * @param {AbortSignal} signal
 */
function liftHeightLimit(el, signal) {
  const root = el.getRootNode();
  const output = root instanceof ShadowRoot && root.host.closest(".marimo-cell .output-area");
  if (!(output instanceof HTMLElement)) return;
  output.style.maxHeight = "none";
  signal.addEventListener("abort", () => output.style.removeProperty("max-height"));
}

/** @param {[name: string, source: string][]} sources */
export function widgetFrom(sources) {
  return {
    /** @param {RenderContext} context */
    async render(context) {
      const { model, el, signal } = context;
      el.classList.add("rw-host");
      el.textContent = "Loading…";
      try {
        // Hosts that are not built on ipywidgets have neither those methods nor that limit.
        const reconnected = reconnectIfLate(model).catch(() => {});
        const [widget] = await Promise.all([importAll(sources), reconnected]);
        if (signal.aborted) return;
        el.textContent = "";
        widget.render(context);
        liftHeightLimit(el, signal);
      } catch (error) {
        el.textContent = `This widget could not be shown (${error}). Run its cell again.`;
        throw error;
      }
    },
  };
}
