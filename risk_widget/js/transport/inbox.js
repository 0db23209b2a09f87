// A table's kernel numbers its messages. Any that do not arrive are asked for again, because Colab
// delivers none that a thread sends, and that is where the bots move.

const TICK = 100; // milliseconds, as are the others
const SILENCE = 1000; // before the first poll. Once one has found a loss, polls go on every tick.
const ANSWER_TIME = 10_000;

/**
 * @param {string} id For this page's polls.
 * @param {AbortSignal} signal
 * @param {object} page
 * @param {(poll: object) => void} page.send
 * @param {(message: any) => void} page.deliver Is given each message once, and in order.
 * @param {() => boolean} page.isExpecting Whether a message is sure to come soon.
 * @param {() => boolean} page.isOnline Whether one can come at any time.
 * @param {() => void} page.onLost The kernel no longer has what was missed.
 */
export function createInbox(id, signal, { send, deliver, isExpecting, isOnline, onLost }) {
  /** @type {number | null} */
  let serial = null;
  let [heardAt, polledAt, hasMissed] = [0, -Infinity, false];

  function poll() {
    if (serial === null || Date.now() - polledAt < ANSWER_TIME) return;
    polledAt = Date.now();
    send({ type: "Poll", id, serial });
  }

  function restart() {
    [serial, polledAt] = [null, -Infinity];
  }

  /** @param {any[] | null} missed */
  function catchUp(missed) {
    const before = serial;
    polledAt = -Infinity;
    missed?.forEach(receive);
    hasMissed ||= serial !== before;
    if (missed) return;
    restart();
    onLost();
  }

  /** @param {any} message */
  function receive(message) {
    heardAt = Date.now();
    if (message.id === id) return catchUp(message.result?.missed);
    if (message.serial === undefined) return deliver(message);
    const expected = serial ?? message.serial;
    if (message.serial > expected) poll();
    if (message.serial !== expected) return;
    serial = expected + 1;
    deliver(message);
  }

  const timer = setInterval(() => {
    const isSilent = Date.now() - heardAt > SILENCE;
    if (hasMissed ? isExpecting() || isOnline() : isExpecting() && isSilent) poll();
  }, TICK);
  signal.addEventListener("abort", () => clearInterval(timer));

  return { receive, restart };
}
