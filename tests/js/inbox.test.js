import assert from "node:assert/strict";
import { test } from "node:test";
import { createInbox } from "../../risk_widget/js/transport/inbox.js";

function open(context) {
  context.mock.timers.enable({ apis: ["setInterval", "Date"], now: 1e6 });
  const page = { polls: [], delivered: [], losses: 0, isExpecting: false, isOnline: false };
  const { receive } = createInbox("poll", new AbortController().signal, {
    send: (poll) => page.polls.push(poll.serial),
    deliver: (message) => page.delivered.push(message.serial),
    isExpecting: () => page.isExpecting,
    isOnline: () => page.isOnline,
    onLost: () => page.losses++,
  });
  const numbered = (serial) => ({ type: "update", serial });
  return Object.assign(page, {
    hear: (...serials) => serials.map(numbered).forEach(receive),
    answer: (serials) => receive({ id: "poll", result: { missed: serials?.map(numbered) } }),
    wait: (milliseconds) => context.mock.timers.tick(milliseconds),
  });
}

test("a gap is filled before later messages are delivered, and repeats are dropped", (context) => {
  const page = open(context);
  page.hear(5, 6, 6, 8, 9);
  assert.deepEqual([page.delivered, page.polls], [[5, 6], [7]]);
  page.answer([7, 8, 9]);
  page.hear(9, 10);
  assert.deepEqual(page.delivered, [5, 6, 7, 8, 9, 10]);
});

test("a page that loses nothing polls only after a silence in which a message is due", (context) => {
  const page = open(context);
  page.hear(0);
  page.isOnline = true;
  page.wait(60_000);
  page.hear(1);
  page.isExpecting = true;
  page.wait(900);
  assert.deepEqual(page.polls, []);
  page.wait(5000);
  assert.deepEqual(page.polls, [2]);
});

test("once a poll has found a loss, the page keeps polling while anything can come", (context) => {
  const page = open(context);
  page.hear(0, 2);
  page.answer([1, 2]);
  page.wait(5000);
  assert.deepEqual(page.polls, [1]);
  page.isOnline = true;
  page.wait(100);
  assert.deepEqual(page.polls, [1, 3]);
});

test("a page that has missed too much starts again", (context) => {
  const page = open(context);
  page.hear(0, 500);
  page.answer(null);
  page.hear(501);
  assert.deepEqual([page.losses, page.delivered], [1, [0, 501]]);
});
