// The games that this browser has joined on a server, with those that wait for it first.

/** @import { GameList, ListedGame } from "../messages.js" */
import { html } from "../lib/dom.js";
import { recall, remember } from "../lib/memory.js";
import { inBrief } from "../text/rules.js";
import { capitalized, listed, timeLeft } from "../text/words.js";
import { socketAddress } from "../transport/socket.js";

const MOST = 100;
const REFRESH_TIME = 30_000; // milliseconds
const NONE =
  "This browser has no games here. To join one, open all of its invite link, with the part after the #.";
const storeName = () => `games ${location.pathname}`;

/** @returns {Record<string, string>} Seat keys by invite, the latest last. */
const known = () => JSON.parse(recall(storeName()) ?? "{}");

/** @param {{invite: string, key: string}} seat */
export function noteGame({ invite, key }) {
  const others = Object.entries(known()).filter(([each]) => each !== invite);
  remember(
    storeName(),
    JSON.stringify(Object.fromEntries([...others, [invite, key]].slice(-MOST))),
  );
}

/**
 * @param {ListedGame} game
 * @param {number} now
 */
function status({ stage, is_waiting: isWaiting, to_move: mover, deadline }, now) {
  if (stage !== "playing") return stage === "lobby" ? "In the lobby" : "Finished";
  const whose = isWaiting ? "Your turn" : mover ? `${mover}'s turn` : "In progress";
  return deadline ? `${whose} · ${timeLeft(deadline - now)} left` : whose;
}

/** @type {(game: ListedGame, key: string, now: number) => HTMLElement} */
function row(game, key, now) {
  const others = game.names.filter((name) => name !== game.me);
  const title = `${game.me === null ? "Watching" : "With"} ${listed(others) || "nobody yet"}`;
  const facts = [game.round && `round ${game.round}`, ...inBrief(game.rules, game.names.length)];
  const link = html(
    "a",
    { href: `#${game.invite}.${key}`, "data-waiting": game.is_waiting },
    html(
      "span",
      {},
      html("b", {}, title),
      html("small", {}, capitalized(facts.filter(Boolean).join(", "))),
    ),
    html("em", {}, status(game, now)),
  );
  return html("li", {}, link);
}

/** @param {HTMLElement} main */
export function showGameList(main) {
  const [list, note] = [html("ol", { "aria-label": "Your games" }), html("p", { role: "status" })];
  const title = html("h1", {}, "Your games");
  main.replaceChildren(html("div", { class: "rw-root rw-games" }, title, list, note));

  function refresh() {
    const keys = known();
    const socket = new WebSocket(socketAddress());
    socket.onopen = () =>
      socket.send(JSON.stringify({ type: "ListGames", id: "list", games: Object.entries(keys) }));
    socket.onerror = () => (note.textContent = "The server cannot be reached. Trying again soon…");
    socket.onmessage = ({ data }) => {
      /** @type {GameList} */
      const { type, games, now } = JSON.parse(data)[1];
      if (type !== "games") return;
      list.replaceChildren(...games.map((game) => row(game, keys[game.invite], now)));
      note.textContent = games.length ? "" : NONE;
      const waiting = games.filter((game) => game.is_waiting).length;
      document.title = waiting ? `(${waiting}) Your turn · Risk` : "Your games · Risk";
    };
  }

  refresh();
  setInterval(refresh, REFRESH_TIME);
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
}
