// The line to the kernel: requests that are answered, updates, and whether anyone is there.

/** @import { Model, Update } from "../types.js" */
import { uniqueId } from "../lib/dom.js";
import { visitor } from "../lib/memory.js";

/** @typedef {"live" | "slow" | "lost" | "dead"} Health */

const PATIENCE = 2500; // milliseconds without an answer before we say so
const GREETING_TIME = 10_000;
const ENDED = ["restarting", "autorestarting", "terminating", "dead"];

/**
 * Lets territories be looked up by any name: every plain object has a "constructor".
 * @param {unknown} data
 */
function forgetPrototypes(data) {
  if (!data || typeof data !== "object" || Array.isArray(data)) return;
  Object.values(Object.setPrototypeOf(data, null)).forEach(forgetPrototypes);
}

/**
 * @param {Model} model
 * @param {AbortSignal} signal
 * @param {(update: Update) => void} onUpdate
 * @param {(health: Health) => void} onHealth
 */
export function createLink(model, signal, onUpdate, onHealth) {
  const view = uniqueId();
  /** @type {Map<string, {send: () => void, since: number, settle: (answer: any) => void}>} */
  const waiting = new Map();
  // JupyterLab's kernel connection. Other front ends have none, and only time out.
  const kernel = model.widget_manager?.kernel;
  let sent = 0;
  let hasSnapshot = false;
  /** @type {Health} */
  let health = "live";

  /** @param {Health} now */
  function report(now) {
    if (health === now || health === "dead") return;
    const isBack = health === "lost" && now !== "dead";
    health = now;
    if (now === "dead")
      waiting.forEach(({ settle }) => settle({ error: "The kernel has stopped." }));
    if (isBack) {
      waiting.forEach(({ send }) => send()); // the kernel applies a repeat only once
      greet();
    }
    onHealth(health);
  }

  function check() {
    const oldest = waiting.values().next().value;
    if (
      kernel &&
      (model.widget_manager.kernel?.id !== kernel.id || ENDED.includes(kernel.status))
    ) {
      report("dead");
    } else if (kernel && kernel.connectionStatus !== "connected") report("lost");
    else report(oldest && Date.now() - oldest.since > PATIENCE ? "slow" : "live");
  }

  /**
   * @param {string} type
   * @param {object} [fields]
   * @param {ArrayBuffer[]} [buffers]
   * @returns {Promise<any>} The result, or a rejection with the kernel's reason.
   */
  function request(type, fields = {}, buffers = []) {
    const id = `${view}-${sent++}`;
    return new Promise((resolve, reject) => {
      const settle = (/** @type {{result?: unknown, error?: string}} */ answer) => {
        waiting.delete(id);
        if (answer.error) reject(new Error(answer.error));
        else resolve(answer.result);
      };
      const send = () => {
        try {
          model.send({ type, id, ...fields }, undefined, buffers);
        } catch {
          report("dead");
        }
      };
      waiting.set(id, { send, settle, since: Date.now() });
      if (health === "dead") settle({ error: "The kernel has stopped." });
      else send();
    });
  }

  /** Messages sent before this view opened are gone, so it asks for everything. */
  function greet() {
    const { timeZone: zone } = Intl.DateTimeFormat().resolvedOptions();
    const forKernel = model.get("_guest") ? {} : { zone, visitor: visitor() };
    const answer = request("Hello", { view, origin: location.origin, ...forKernel });
    // A host can drop a message while its page is still being put together.
    const retry = setInterval([...waiting.values()].at(-1)?.send ?? (() => {}), GREETING_TIME);
    signal.addEventListener("abort", () => clearInterval(retry));
    answer.then(receive, () => {}).finally(() => clearInterval(retry));
  }

  function leave() {
    request("Goodbye", { view }).catch(() => {});
  }

  /** @param {Update} update */
  function receive(update) {
    if (!update) return; // a panel has all that it shows in traits
    forgetPrototypes(update.prompt);
    hasSnapshot ||= Boolean(update.board);
    if (hasSnapshot || !update.frames.length) onUpdate(update);
  }

  model.on("msg:custom", (message) => {
    if (message.type === "update") receive(message);
    else waiting.get(message.id)?.settle(message);
    if (health === "slow") check();
  });
  model.on("comm_live_update", () => report("dead"));
  kernel?.statusChanged.connect(check);
  const timer = setInterval(check, 500);
  signal.addEventListener("abort", () => {
    clearInterval(timer);
    kernel?.statusChanged.disconnect(check);
    leave();
  });
  window.addEventListener("pagehide", leave, { signal });

  return { request, greet };
}
