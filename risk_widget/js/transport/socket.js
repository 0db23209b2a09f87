// A guest's socket to the broker. It reconnects, and sends each request until it is answered.

import { addFiles } from "./files.js";

const [ANSWER_TIME, SILENCE] = [8000, 12000]; // milliseconds
const [RETRY_TIME, LONGEST_RETRY_TIME] = [500, 4000];

export function socketAddress() {
  const url = new URL("socket?files=1&modes=1", location.href);
  url.protocol = url.protocol.replace("http", "ws");
  return url;
}

/**
 * @param {() => object} join The fields of the first message.
 * @param {(message: any) => void} onMessage An outage comes as an update without frames.
 * @returns {(request: any) => void}
 */
export function openSocket(join, onMessage) {
  const url = socketAddress();
  /** @type {Map<string, {text: string, sentAt: number}>} */
  const waiting = new Map();
  /** @type {WebSocket | null} */
  let socket = null;
  let [isUp, heardAt, expected, pause] = [false, 0, 0, RETRY_TIME];
  let latest = {};
  let held = 0; // messages that wait for a file

  function connect() {
    const opened = (socket = new WebSocket(url));
    [heardAt, expected] = [Date.now(), 0];
    opened.onopen = () => opened.send(JSON.stringify({ type: "Join", id: "join", ...join() }));
    let inOrder = Promise.resolve();
    opened.onmessage = ({ data }) => {
      const numbered = JSON.parse(data);
      [heardAt, held] = [Date.now(), held + 1];
      inOrder = inOrder.then(async () => {
        const hasFailed = await addFiles(numbered[1]).catch(() => true);
        held--;
        if (socket !== opened) return;
        if (hasFailed) drop("The map could not be fetched");
        else receive(numbered);
      });
      inOrder = inOrder.catch(reportError);
    };
    opened.onclose = () => drop("The connection to the game is lost");
  }

  /** @type {(reason: string, isFinal?: boolean) => void} */
  function drop(reason, isFinal = false) {
    if (socket) Object.assign(socket, { onmessage: null, onclose: null }).close();
    pause = isUp ? RETRY_TIME : Math.min(2 * pause, LONGEST_RETRY_TIME);
    [socket, isUp] = [null, false];
    if (!isFinal) setTimeout(connect, pause);
    const nothingNew = { type: "update", frames: [], chat: [], board: undefined, build: undefined };
    onMessage({ ...latest, ...nothingNew, outage: reason, is_final: isFinal });
  }

  /** @param {[number, any]} numbered */
  function receive([number, message]) {
    if (number > expected) return drop("A message was lost");
    if (number < expected) return;
    expected++;
    if (message.type === "closed") return drop(message.reason, message.for_good);
    if (message.type === "answer") waiting.delete(message.id);
    if (message.type === "update") latest = message;
    if (message.type === "update" && !isUp) {
      isUp = true;
      waiting.forEach(post);
    }
    onMessage(message);
  }

  /** @param {{text: string, sentAt: number}} request */
  function post(request) {
    request.sentAt = Date.now();
    if (isUp) socket?.send(request.text);
  }

  setInterval(() => {
    const askedAt = (isUp && !held && waiting.values().next().value?.sentAt) || Date.now();
    if (socket && (Date.now() - heardAt > SILENCE || Date.now() - askedAt > ANSWER_TIME))
      drop("The server does not answer");
  }, 1000);
  connect();

  return (request) => {
    const entry = { text: JSON.stringify(request), sentAt: 0 };
    waiting.set(request.id, entry);
    post(entry);
  };
}
