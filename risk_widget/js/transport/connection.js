// The page's connection: requests that are answered, updates, and whether anyone is there.

/** @import { TableUpdate } from "../messages.js" */
/** @import { Ask, Model } from "../types.js" */
import { uniqueId } from "../lib/dom.js";
import { visitor } from "../lib/memory.js";
import { createInbox } from "./inbox.js";
import { writeOut } from "./shorthand.js";

/** @typedef {"live" | "slow" | "lost" | "dead"} Health */

const PATIENCE = 2500; // milliseconds without an answer before we say so
const GREETING_TIME = 10_000;
const ENDED = ["restarting", "autorestarting", "terminating", "dead"];

/**
 * @param {Model} model
 * @param {AbortSignal} signal
 * @param {(update: TableUpdate) => void} onUpdate
 * @param {(health: Health) => void} onHealth
 */
export function createConnection(model, signal, onUpdate, onHealth) {
  const view = uniqueId();
  /** @type {Map<string, {send: () => void, since: number, settle: (answer: any) => void}>} */
  const waiting = new Map();
  // JupyterLab's kernel connection. Other front ends have none, and only time out.
  const kernel = model.widget_manager?.kernel;
  let sent = 0;
  let hasSnapshot = false;
  /** @type {TableUpdate | undefined} */
  let latest;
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
      inbox.restart();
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

  /** Gives the result, or rejects with the kernel's reason. @type {Ask} */
  function request(type, fields, buffers = []) {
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

  /** Messages sent before this page opened are gone, so it asks for everything. */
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

  /** @param {TableUpdate} update */
  function receive(update) {
    if (!update) return; // a panel has all that it shows in traits
    writeOut(update);
    latest = update;
    hasSnapshot ||= Boolean(update.board);
    if (hasSnapshot || !update.frames.length) onUpdate(update);
  }

  const inbox = createInbox(`${view}-poll`, signal, {
    send: (poll) => health !== "dead" && health !== "lost" && model.send(poll),
    deliver(message) {
      if (message.type === "update") receive(message);
      else waiting.get(message.id)?.settle(message);
      if (health === "slow") check();
    },
    isExpecting: () => Boolean(waiting.size || latest?.is_busy),
    isOnline: () => Boolean(latest?.room && !latest.is_final),
    onLost: greet,
  });
  model.on("msg:custom", inbox.receive);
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
