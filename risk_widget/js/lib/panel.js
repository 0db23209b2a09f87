// The frame of a widget that the kernel fills: see widgets/panel.py.

/** @import { RenderContext } from "../types.js" */
import { createLink } from "../table/link.js";
import { html, set, setText, widgetRoot } from "./dom.js";

const HEALTH = {
  live: "",
  slow: "Waiting for the kernel. Is a cell running?",
  lost: "The connection to the kernel is lost.",
  dead: "The kernel has stopped. Run the cell again.",
};

/**
 * @param {RenderContext} context
 * @param {string} label
 */
export function createPanel({ model, el, signal }, label) {
  const root = widgetRoot(label);
  const problem = html("p", { class: "rw-problem", role: "alert", hidden: true });
  let [refusal, health] = ["", ""];

  function showProblem() {
    setText(problem, health || refusal);
    set(problem, { hidden: !health && !refusal });
  }

  const link = createLink(
    model,
    signal,
    () => {},
    (now) => {
      health = HEALTH[now];
      showProblem();
    },
  );
  el.append(root);

  return {
    root,
    problem,
    model,
    signal,
    /**
     * @param {string} type
     * @param {object} [fields]
     * @returns {Promise<boolean>} Whether it was done. If not, the reason is on show.
     */
    async ask(type, fields) {
      refusal = await link.request(type, fields).then(
        () => "",
        (error) => error.message,
      );
      showProblem();
      return !refusal;
    },
    /**
     * A question that changes nothing.
     * @param {string} type
     * @param {object} fields
     * @returns {Promise<any>} The answer, or null if there is none.
     */
    query: (type, fields) => link.request(type, fields).catch(() => null),
    /** @param {Record<string, unknown>} traits */
    change(traits) {
      if (health === HEALTH.dead) return;
      for (const [name, value] of Object.entries(traits)) model.set(name, value);
      model.save_changes();
      refusal = "";
      showProblem();
    },
    /**
     * Draws now and after every change.
     * @param {(shown: any) => void} draw
     */
    follow(draw) {
      const redraw = () => {
        const focused = root.contains(document.activeElement) ? document.activeElement : null;
        draw(model.get("_shown"));
        // Focus that fell to the page would hand the next key to the notebook.
        const isLost = (/** @type {Element} */ node) =>
          !node.checkVisibility() || node.matches(":disabled");
        if (
          focused &&
          (document.activeElement === document.body || isLost(document.activeElement ?? focused))
        )
          root.focus({ preventScroll: true });
      };
      model.on("change", redraw);
      redraw();
    },
  };
}

/** @typedef {ReturnType<typeof createPanel>} Panel */
