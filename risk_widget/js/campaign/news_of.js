// Which of the latest turns' reports are news to a player.

/** @import { CampaignFrame, CampaignSeat, TurnReport } from "../messages.js" */

/** @typedef {{kind: "welcome" | "away" | "own" | "end", key: string, reports: TurnReport[]}} News */

/**
 * Its key changes when there is something new.
 * @type {(frame: CampaignFrame, seats: CampaignSeat[], isAsked: boolean) => News | null}
 */
export function newsOf({ position, reports }, seats, isAsked) {
  const { round, power, phase, winner, to_move: toMove } = position;
  /** @type {(kind: News["kind"], told: TurnReport[]) => News} */
  const news = (kind, told) => ({
    kind,
    reports: told,
    key: [kind, round, power, told.length].join(),
  });
  const own = reports.filter(({ seat }) => seat === power);
  if (winner) return news("end", own);
  if (!isAsked || toMove !== power || phase === "placement") return null;
  if (own.length) return phase === "combat_move" ? null : news("own", own);
  if (phase === "combat" || phase === "noncombat_move") return null;
  const turnsAgo = (/** @type {number} */ seat) => (power - seat + seats.length) % seats.length;
  const played = seats.flatMap(({ player }, seat) =>
    player === "me" && seat !== power ? [turnsAgo(seat)] : [],
  );
  const missed = reports.filter(({ seat }) => turnsAgo(seat) < Math.min(...played));
  if (round === 1 && seats.findIndex(({ player }) => player === "me") === power)
    return news("welcome", missed);
  return missed.length ? news("away", missed) : null;
}
