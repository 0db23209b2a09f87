// The entry point of a guest's page: the same table, over a socket in place of a kernel.

import { joinCampaign } from "./campaign/guest.js";
import { followClass } from "./classroom/at_table.js";
import { attendClass } from "./classroom/student.js";
import { html, uniqueId } from "./lib/dom.js";
import { newSecret, recall, remember } from "./lib/memory.js";
import { plainModel } from "./lib/model.js";
import { followSystemTheme } from "./lib/theme.js";
import { noteGame, showGameList } from "./lobby/game_list.js";
import { openSocket } from "./transport/socket.js";
import table from "./table.js";

const LINK = /^#([\w-]{22,64})(?:\.([\w-]{22,64}))?[.,)]*$/;
const [CLASS, CAMPAIGN] = ["#class.", "#campaign."];
const STOP_MAIL = "stop-mail"; // in the query of an email's link
const main = /** @type {HTMLElement} */ (document.querySelector("main"));

/** @param {string} text */
function tell(text) {
  main.replaceChildren(html("p", { role: "status" }, text));
}

/**
 * Reloads if the broker has other files than this page. Only once, in case a cache is in the way.
 * @param {string} build
 */
function followUpgrade(build) {
  const own = document.querySelector("meta[name=build]")?.getAttribute("content");
  if (build === own || build === history.state) return;
  history.replaceState(build, "");
  location.reload();
}

/**
 * The invite and the seat key. The browser keeps the key, so that a link leads back to its seat.
 * @param {string} fragment
 */
function credentials(fragment) {
  const start = [CLASS, CAMPAIGN].find((each) => fragment.startsWith(each)) ?? "#";
  const secrets = fragment.replace(start, "#").replace(/%20|%0[AD]|%3E/gi, "");
  const [, invite, given] = LINK.exec(secrets) ?? [];
  if (!invite) return null;
  if (given) return { invite, key: given };
  const key = recall(invite) ?? newSecret();
  if (!remember(invite, key)) history.replaceState(null, "", `${start}${invite}.${key}`);
  return { invite, key };
}

/** @param {{invite: string, key: string}} seat */
function sit(seat) {
  /** @type {Record<string, unknown>} */
  const traits = { speed: "normal", always_defend_most: false, _preview: {}, _guest: true };
  const stopId = uniqueId();
  const join = () => ({ ...seat, name: recall("name") });
  const send = openSocket(join, (message) => {
    if (message.build) followUpgrade(message.build);
    if (message.board && traits.always_defend_most) sendOrder();
    if (traits._board) emit("msg:custom", message);
    else if (message.board) {
      traits._board = message.board;
      main.replaceChildren();
      main.before(...followClass(seat));
      table.render({ model, el: main, signal: new AbortController().signal });
    } else if (message.outage) tell(message.outage);
    if (message.board) noteGame(seat);
    if (message.id === stopId) {
      history.replaceState(history.state, "", location.pathname + location.hash);
      const words = message.error ?? "You will get no more emails about this game.";
      main.before(html("p", { class: "rw-guest-note", role: "status" }, words));
    }
  });
  if (location.search === `?${STOP_MAIL}`) send({ type: "Notify", id: stopId, address: null });
  /** The broker keeps a standing order for as long as the socket lasts. */
  function sendOrder() {
    send({ type: "TakeDefaults", id: uniqueId(), always: traits.always_defend_most });
  }
  const { model, emit } = plainModel(traits, (request) => {
    if ("name" in request) remember("name", String(request.name));
    send(request);
  });
  model.on("change:always_defend_most", sendOrder);
}

followSystemTheme();
addEventListener("hashchange", () => location.reload());
const seat = credentials(location.hash);
if (seat && location.hash.startsWith(CLASS)) attendClass(main, seat, followUpgrade);
else if (seat && location.hash.startsWith(CAMPAIGN)) joinCampaign(main, seat, followUpgrade);
else if (seat) sit(seat);
else if (!location.hash) showGameList(main);
else tell("This invite link is incomplete. Copy all of it, with the part after the #.");
