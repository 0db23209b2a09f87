// A table's state on a stand-in for the kernel. Only this file knows how messages are wrapped.

import { setImmediate } from "node:timers";
import { TableState } from "../../risk_widget/js/state/table.js";
import { frame, position } from "./samples.js";

globalThis.window = new EventTarget();

/** Lets the promises that can go on do so. */
export const settled = () => new Promise((resolve) => setImmediate(resolve));

/** Time stands still until the test calls `tick`. */
export function connect(t, traits = {}) {
  t.mock.timers.enable({ apis: ["setTimeout", "setInterval", "Date"] });
  const [bus, closing] = [new EventTarget(), new AbortController()];
  const values = { speed: "normal", ...traits };
  const ids = [];
  /** Each without its id. */
  const requests = [];
  const model = {
    get: (name) => values[name],
    set: (name, value) => (values[name] = value),
    save_changes: t.mock.fn(),
    on: (type, listener) => bus.addEventListener(type, (event) => listener(event.detail)),
    send({ id, ...request }) {
      ids.push(id);
      requests.push(request);
    },
  };
  const emit = (type, detail) => bus.dispatchEvent(new CustomEvent(type, { detail }));
  const page = Object.fromEntries(
    ["onNewGame", "onFrame", "onUpdate", "onChange"].map((name) => [name, t.mock.fn()]),
  );
  t.after(() => closing.abort());
  return {
    state: new TableState(model, closing.signal, page),
    page,
    requests,
    actions: () => requests.filter(({ type }) => type === "Play").map(({ action }) => action),
    tick: (milliseconds) => t.mock.timers.tick(milliseconds),
    update: (fields) =>
      emit("msg:custom", { type: "update", game: 1, frames: [], prompt: null, ...fields }),
    /** To the latest request. */
    async answer(fields) {
      emit("msg:custom", { id: ids.at(-1), ...fields });
      await settled();
    },
    stop: () => emit("comm_live_update"),
  };
}

/** A table that has been sent position 1, with a prompt and changes to the sample position. */
export function tableAt(t, prompt, changes = {}, { hand = [], traits, ...more } = {}) {
  const table = connect(t, traits);
  const first = frame(1, { position: position({ phase: prompt?.asks, ...changes }), hand });
  table.update({ board: {}, frames: [first], prompt, ...more });
  return table;
}
