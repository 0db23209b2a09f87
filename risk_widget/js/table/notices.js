// Banners over the map: the connection's health, a failure, a hold-up, and games to go back to.

/** @import { Room, Ticket } from "../types.js" */
/** @import { Session } from "./session.js" */
import { button, html, redraw } from "../lib/dom.js";
import { moment } from "../lib/words.js";

const HEALTH = {
  live: "",
  slow: "Waiting for the kernel. If a cell is running, the table answers when it ends.",
  lost: "The connection to the kernel is lost. Trying again…",
  dead: "The kernel has stopped or restarted, so this table cannot go on. Run its cell again to resume the game.",
};
const GETTING_READY =
  "Getting ready: the rules are being compiled. This takes a few seconds, the first time only.";

/**
 * @param {string} tone
 * @param {string} text
 * @param {Node[]} more
 */
function notice(tone, text, ...more) {
  const role = tone === "bad" ? "alert" : "status";
  return html("div", { class: "rw-notice", role, "data-tone": tone }, html("p", {}, text), ...more);
}

/** @param {Session} session */
export function createNotices(session) {
  const el = html("div", { class: "rw-notices" });
  /** @type {(type: string, fields: object) => () => void} */
  const asking = (type, fields) => () => session.ask(type, fields);

  /** @param {Ticket} ticket */
  function wayBack({ id, made_at: madeAt, starts_at: startsAt }) {
    const text = startsAt
      ? `Club game: ${moment(startsAt)}.`
      : `Online game from ${moment(madeAt)}.`;
    const back = button("Return", asking("Rejoin", { ticket: id }), { "data-slot": "main" });
    return notice("plain", text, back, button("Dismiss", asking("Dismiss", { what: id })));
  }

  /** @param {Room} room */
  function holdUps({ me, seats, overdue, host_is_silent: isSilent }) {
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
    if (isSilent && me === 0)
      notices.push(notice("busy", "Your kernel is not answering, so the server plays its bots."));
    return notices;
  }

  return {
    el,
    /** @param {boolean} hasPosition */
    show(hasPosition) {
      const { health } = session;
      const latest = health === "dead" ? null : session.latest;
      const { trouble, offer, tickets, room, outage, is_final: isFinal } = latest ?? {};
      const waits = room && [room.me, room.overdue, room.host_is_silent, room.seats];
      redraw(el, [health, trouble, offer, tickets, outage, isFinal, waits, hasPosition], () => {
        const notices = [
          ...(tickets ?? []).map(wayBack),
          ...(room && !outage ? holdUps(room) : []),
        ];
        if (outage)
          notices.push(
            notice(isFinal ? "bad" : "busy", `${outage}.${isFinal ? "" : " Trying again…"}`),
          );
        if (!hasPosition && !trouble && health !== "dead")
          notices.push(notice("busy", GETTING_READY));
        else if (HEALTH[health] && !(health === "slow" && (outage || session.model.get("_guest"))))
          notices.push(notice(health === "dead" ? "bad" : "busy", HEALTH[health]));
        if (trouble) {
          const detail = html(
            "details",
            { hidden: !trouble.detail },
            html("summary", {}, "Traceback"),
            html("pre", { tabindex: 0 }, trouble.detail),
          );
          notices.push(
            notice(
              "bad",
              trouble.title,
              button("Dismiss", asking("Dismiss", { what: "trouble" })),
              detail,
            ),
          );
        }
        if (offer && hasPosition) {
          const text = `Unfinished game: ${[offer.summary, moment(offer.time)].filter(Boolean).join(", ")}.`;
          const resume = button("Resume", asking("Load", { key: offer.key }), {
            "data-slot": "main",
          });
          notices.push(
            notice("plain", text, resume, button("Dismiss", asking("Dismiss", { what: "offer" }))),
          );
        }
        return notices;
      });
    },
  };
}
