// What the widgets besides Risk's table share: a root, requests, errors and a dialog.

/** @import { Ask, RenderContext } from "./types.js" */
import { askFirst, createDialog } from "./components/dialog.js";
import { createFloatingError } from "./components/floating_error.js";
import { canHoldFocus, focusIn, html } from "./lib/dom.js";
import { createRoot } from "./lib/root.js";
import { createConnection } from "./transport/connection.js";
import { keepSavedPictureCurrent } from "./transport/saved_picture.js";

const HEALTH = {
  live: "",
  slow: "Waiting for the kernel. If no cell is running, run this one again.",
  lost: "The connection to the kernel is lost.",
  dead: "The kernel has stopped. Run the cell again.",
};

/**
 * @param {RenderContext} context
 * @param {string} label
 * @param {(shown: any) => void} drawBody Called after every change of the model.
 * @param {(update: any) => void} [onUpdate] For a widget that is sent updates, and has no `_shown`.
 */
export function createShell({ model, el, signal }, label, drawBody, onUpdate) {
  const { root, drawing } = createRoot(label, signal, draw);
  const body = html("div");
  const [problem, dialog] = [createFloatingError(root), createDialog(root, body)];
  let [refusal, health, isPinging] = ["", "", false];

  /** @param {string} reason */
  function showRefusal(reason) {
    refusal = reason;
    problem.show(health || refusal);
  }

  const connection = createConnection(
    model,
    signal,
    (update) => {
      onUpdate?.(update);
      drawing.request();
    },
    (now) => {
      health = HEALTH[now];
      problem.show(health || refusal);
    },
  );

  /** A trait gets no answer, so without this nothing would say that the figures are behind. */
  async function ping() {
    if (isPinging) return;
    isPinging = true;
    await connection.request("Ping").catch(() => {});
    isPinging = false;
  }

  function draw() {
    const shown = model.get("_shown");
    if (!onUpdate && !Object.keys(shown).length) return; // a slow page gets it late: see loader.js
    const hadFocus = focusIn(root);
    drawBody(shown);
    // Focus that fell to the page would hand the next key to the notebook.
    const focused = focusIn(root);
    if (hadFocus && !(focused && canHoldFocus(focused))) root.focus({ preventScroll: true });
  }

  // A refusal is about one attempt, and goes with whatever comes next.
  root.addEventListener("pointerdown", () => showRefusal(""));
  root.addEventListener("keydown", ({ key }) => {
    if (key !== "Tab" && key !== "Shift") showRefusal("");
    if (key === "Escape") dialog.close();
  });
  model.on("change:_shown", () => showRefusal(""));
  model.on("change", drawing.request);
  drawing.request();
  root.append(body, problem.el, dialog.el);
  el.append(root);
  keepSavedPictureCurrent(model);
  if (onUpdate) connection.greet();

  return {
    root,
    body,
    model,
    signal,
    drawing,
    dialog,
    showRefusal,
    /** Rejects with the reason, for a dialog to show. */
    request: connection.request,
    /** Gives whether it was done. If not, the reason is on show. @type {Ask<boolean>} */
    async ask(type, fields) {
      const reason = await connection.request(type, fields).then(
        () => "",
        (error) => error.message,
      );
      drawing.flush(); // the caller goes on from what the request has changed
      showRefusal(reason);
      return !reason;
    },
    /** A question that changes nothing. Gives null if there is no answer. @type {Ask} */
    query: (type, fields) => connection.request(type, fields).catch(() => null),
    /** @param {Record<string, unknown>} traits */
    change(traits) {
      if (health === HEALTH.dead) return;
      for (const [name, value] of Object.entries(traits)) model.set(name, value);
      model.save_changes();
      ping();
    },
    /**
     * Asks before an action that throws work away.
     * @param {string} action
     * @param {string | null} loss What would be lost. With nothing, the action is simply taken.
     * @param {() => void} act
     */
    confirm(action, loss, act) {
      if (!loss) return act();
      askFirst(dialog, { title: `${action}?`, text: loss, no: "Cancel", yes: action }, () => {
        dialog.close();
        act();
      });
    },
    /** Drops a question about a page that has gone. */
    dismiss: dialog.close,
  };
}

/** @typedef {ReturnType<typeof createShell>} Shell */
