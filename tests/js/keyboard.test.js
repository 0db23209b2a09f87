import assert from "node:assert/strict";
import { test } from "node:test";
import { createKeyboard } from "../../risk_widget/js/controls/keyboard.js";
import { tableAt } from "./kernel.js";
import { attacking, reinforcing } from "./samples.js";

/** As much of an element as the keyboard uses. It matches the selectors that mention `kind`. */
class Node {
  static activeElement = null;
  isConnected = true;
  isVisible = true;

  constructor({ territory = null, kind } = {}) {
    this.getAttribute = this.hasAttribute = () => territory;
    this.matches = (selector) => Boolean(kind) && selector.includes(kind);
  }

  getClientRects = () => (this.isVisible ? [{}] : []);
  focus = () => (Node.activeElement = this);
}
globalThis.HTMLElement = Node;

function keyboardAt(t, prompt) {
  const table = tableAt(t, prompt);
  const [listeners, commandKeys, cell] = [{}, [], new Node()];
  const root = Object.assign(new Node(), {
    addEventListener: (type, listener) => (listeners[type] = listener),
    toggleAttribute() {},
    getRootNode: () => Node,
    contains: (node) => node !== cell,
  });
  const names = Object.keys(table.state.frame.position.owner);
  const markers = Object.fromEntries(names.map((name) => [name, new Node({ territory: name })]));
  const dialog = { isOpen: false, close: () => (dialog.isOpen = false) };
  const actions = {
    firstControl: new Node(),
    press: (key) => key === "e" && commandKeys.push(key),
  };
  const marker = (name) => markers[name];
  const { guideFocus } = createKeyboard(root, table.state, { dialog, actions, marker });
  root.focus();
  /** Returns whether the browser's own response to the key was prevented. */
  function press(key, more = {}) {
    const preventDefault = t.mock.fn();
    listeners.keydown({ key, target: Node.activeElement, preventDefault, ...more });
    return preventDefault.mock.callCount() > 0;
  }
  const panel = actions.firstControl;
  return { ...table, root, cell, markers, panel, dialog, commandKeys, press, guideFocus };
}

test("N goes round the sources, and then round the chosen source's targets", (t) => {
  const { state, press } = keyboardAt(t, attacking());
  function next(shiftKey) {
    press("n", { shiftKey });
    return Node.activeElement.getAttribute();
  }
  assert.deepEqual([next(), next(), next(), next(true)], ["Chile", "Peru", "Chile", "Peru"]);
  state.pick("Peru", false);
  assert.deepEqual([next(), next()], ["Brazil", "Mexico"]);
});

test("digits choose the dice, Escape goes back, and H asks for a hint", (t) => {
  const { state, press, requests } = keyboardAt(t, attacking());
  state.pick("Brazil", false);
  for (const key of ["2", "4", "Escape", "H"]) press(key);
  assert.deepEqual([state.choices.dice, state.choices.from, state.choices.to], [2, "Peru", null]);
  assert.deepEqual(requests, [{ type: "AskHint", at: 1 }]);
});

test("a shortcut does nothing when held, typed in a field or pressed with Ctrl", (t) => {
  const { press, commandKeys } = keyboardAt(t, attacking());
  for (const more of [{ repeat: true }, { ctrlKey: true }, { target: new Node({ kind: "text" }) }])
    assert.equal(press("e", more), false);
  assert.deepEqual(commandKeys, []);
  const target = new Node({ kind: "number" });
  assert.deepEqual([press("2", { target }), press("e", { target })], [false, true]);
  assert.deepEqual(commandKeys, ["e"]);
});

test("behind a dialog only Escape works", (t) => {
  const { press, dialog, commandKeys } = keyboardAt(t, attacking());
  dialog.isOpen = true;
  press("e");
  press("Escape");
  assert.deepEqual([commandKeys, dialog.isOpen], [[], false]);
});

test("Shift+Enter places every army", (t) => {
  const { press, markers, actions } = keyboardAt(t, reinforcing());
  assert.equal(press("Enter", { target: markers.Chile, shiftKey: true }), true);
  assert.deepEqual(actions(), [{ type: "Place", territory: "Chile", armies: 5 }]);
});

test("a held Enter places armies, but does not run on into the attack", (t) => {
  const { press, markers, update } = keyboardAt(t, reinforcing());
  assert.equal(press("Enter", { target: markers.Peru, repeat: true }), false);
  update({ prompt: attacking() });
  assert.equal(press("Enter", { target: markers.Peru, repeat: true }), true);
});

test("the focus is led to the next control only for a player who uses the keys", (t) => {
  const { state, press, guideFocus, root, panel } = keyboardAt(t, attacking());
  state.pick("Brazil", false);
  guideFocus(root);
  assert.equal(Node.activeElement, root);
  press("Tab");
  guideFocus(root);
  assert.equal(Node.activeElement, panel);
});

test("focus that is lost stays in the table, and a cell's focus is left alone", (t) => {
  const { press, guideFocus, root, cell, panel } = keyboardAt(t, attacking());
  panel.focus();
  panel.isVisible = false;
  guideFocus(panel);
  assert.equal(Node.activeElement, root);
  press("Tab");
  cell.focus();
  cell.isVisible = false;
  guideFocus(cell);
  assert.equal(Node.activeElement, cell);
});
