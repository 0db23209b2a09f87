// Banners above the map: the connection's health, a failure, a hold-up, and games to go back to.

/** @import { Requests, RoomDisplay, SavedGame, TicketOffer } from "../messages.js" */
/** @import { TableState } from "../state/table.js" */
import { button, div, html, redraw } from "../lib/dom.js";
import { compiled, dateAndTime } from "../text/words.js";
import { beginWhenCompiled } from "../transport/compiling.js";

const HOUR = 3600; // seconds
const STOPPED = "The kernel has stopped or restarted";

/**
 * What to do when the kernel has stopped.
 * @param {RoomDisplay | undefined} room
 */
function afterTheKernel(room) {
  if (!room)
    return `${STOPPED}, so this table cannot go on. Run its cell again to resume the game.`;
  const way = room.me === 0 ? "run its cell again and press Return" : "run its cell again";
  return `${STOPPED}, and the online game goes on without you. To come back, ${way}.`;
}

/** @param {TicketOffer} ticket */
export function ticketTitle({ made_at: madeAt, starts_at: startsAt, is_finished: isFinished }) {
  const title = startsAt
    ? `Club game: ${dateAndTime(startsAt)}`
    : `Online game from ${dateAndTime(madeAt)}`;
  return isFinished ? `${title}, open for a rematch` : title;
}

/**
 * @param {string} tone
 * @param {string} text
 * @param {Node[]} more
 */
function notice(tone, text, ...more) {
  const role = tone === "bad" ? "alert" : "status";
  return html("div", { class: "rw-notice", role, "data-tone": tone }, html("p", {}, text), ...more);
}

const retrying = (/** @type {string} */ why) => notice("busy", `${why}. Trying again…`);

/** @param {TableState} state */
export function createNotices(state) {
  const el = div("rw-notices");
  /** @type {<T extends keyof Requests>(type: T, fields?: Requests[T]) => () => Promise<unknown>} */
  const asking = (type, fields) => () => state.ask(type, fields);
  const dismiss = (/** @type {string} */ what) => button("Dismiss", asking("Dismiss", { what }));

  /** @param {TicketOffer} ticket */
  function wayBack(ticket) {
    const [id, text] = [ticket.id, `${ticketTitle(ticket)}.`];
    const back = button("Return", asking("Rejoin", { ticket: id }), { "data-slot": "main" });
    return notice("plain", text, back, dismiss(id));
  }

  /** @param {SavedGame} saved */
  function unfinished({ key, summary, time }) {
    const text = `Unfinished game: ${[summary, dateAndTime(time)].filter(Boolean).join(", ")}.`;
    const load = () =>
      beginWhenCompiled(
        (type) => state.ask(type),
        asking("Load", { key }),
        (words) => state.showFeedback(words),
        () => state.latest?.offer?.key === key,
      );
    const resume = button("Resume", load, { "data-slot": "main" });
    return notice("plain", text, resume, dismiss("offer"));
  }

  /** @param {{title: string, detail: string}} failure */
  function failureNotice({ title, detail }) {
    const parts = [html("summary", {}, "Traceback"), html("pre", { tabindex: 0 }, detail)];
    return notice("bad", title, dismiss("failure"), html("details", { hidden: !detail }, ...parts));
  }

  /** @param {RoomDisplay} room */
  function holdUps({ me, seats, overdue, host_is_silent: isSilent, timer }) {
    const notices = [];
    if (me !== null && seats[me].is_away) {
      const back = button("I am back", asking("Reclaim", {}), { "data-slot": "main" });
      notices.push(notice("plain", "A bot is playing your seat.", back));
    } else if (overdue !== null && overdue === me) {
      notices.push(notice("busy", "The others are waiting, and can hand your seat to a bot."));
    } else if (overdue !== null && me !== null) {
      const replace = button("Hand the seat to a bot", asking("Replace", { seat: overdue }));
      notices.push(notice("plain", `${seats[overdue].name} has not moved for a while.`, replace));
    }
    if (isSilent && me === 0 && timer !== "correspondence" && !state.latest?.compiling)
      notices.push(notice("busy", "Your kernel is not answering, so the server plays its bots."));
    return notices;
  }

  return {
    el,
    /** @param {boolean} hasPosition */
    show(hasPosition) {
      const { health } = state;
      const latest = health === "dead" ? null : state.latest;
      const { failure, offer, tickets, room, outage, is_final: isFinal, compiling } = latest ?? {};
      const rules = compiling?.what === "rules" && !hasPosition ? compiled(compiling.share) : null;
      const waits = room && [room.me, room.overdue, room.host_is_silent, room.seats];
      const isUnbegun = Boolean(state.asks) && (state.secondsLeft ?? 0) > HOUR;
      const shows = [health, rules, failure, offer, tickets, outage, isFinal, waits, hasPosition];
      redraw(el, [shows, isUnbegun], () =>
        [
          ...(tickets ?? []).filter((ticket) => ticket.has_banner).map(wayBack),
          ...(room && !outage ? holdUps(room) : []),
          isUnbegun && notice("plain", "Once you move, you have an hour to finish the turn."),
          outage && (isFinal ? notice("bad", `${outage}.`) : retrying(outage)),
          rules &&
            notice("busy", `Getting ready: the rules are ${rules}. This is needed only once.`),
          health === "lost" && retrying("The connection to the kernel is lost"),
          health === "dead" && notice("bad", afterTheKernel(state.room)),
          failure && failureNotice(failure),
          offer && hasPosition && unfinished(offer),
        ].flatMap((node) => node || []),
      );
    },
  };
}
