// What the header, the map and the cards show of the table's state.

/** @import { Position } from "../messages.js" */
/** @import { Marks } from "../board/marks.js" */
/** @import { TableState } from "./table.js" */
import { NO_MARKS, marksOfMove } from "../board/marks.js";
import { ending, isOver, nameOf, possessive } from "../text/seats.js";
import { compiled, count } from "../text/words.js";

const CONNECTING = "Connecting to the kernel…";
const SLOW_KERNEL = "Waiting for the kernel. If no cell is running, run this one again.";

/**
 * The one line that says what to do now.
 * @param {TableState} state
 * @param {Position} position
 */
function instruction(state, position) {
  const { asks, prompt, choices, lastRoll } = state;
  const [{ from, to }, reserve] = [choices, position.reserve ?? 0];
  if (state.health === "dead") return "The kernel has stopped.";
  if (state.isCutOff) return "This game is closed.";
  if (state.feedback) return state.feedback;
  if (state.health === "slow" && !state.latest?.outage)
    return state.model.get("_guest") ? "Waiting for the server…" : SLOW_KERNEL;
  switch (asks) {
    case "claim":
      return "Pick an empty territory to claim.";
    case "capital":
      return from
        ? `Confirm ${from}, or pick another.`
        : "Pick one of your territories as your capital.";
    case "deferred":
      return `Place the ${count(reserve)} that you missed.`;
    case "setup":
      if (prompt?.place && !Object.keys(prompt.place).length)
        return "No gray territory is in sight: auto-place.";
      if (!position.reserve) return "Place 1 neutral army on a gray territory.";
      return `Place ${count(reserve)}${position.neutral_reserve ? ", and 1 neutral army" : ""}.`;
    case "reinforce":
      if (prompt?.must_trade)
        return `You hold ${position.seats[state.me].cards} cards: trade a set.`;
      if (!position.reserve) return "Trade a set, or go on to attack.";
      if (prompt?.sets.length)
        return `Trade your set now if you want to, then place ${count(reserve)}.`;
      return `Pick your ${position.rules.teams ? "team's " : ""}territories to place ${count(reserve)}.`;
    case "attack":
      if (!from) return "Pick a territory to attack from, or end the attack.";
      if (!to) return `Pick a target for ${from}.`;
      if (state.puzzle) return "Blitz, or pick another target.";
      return `Roll${lastRoll?.target === to ? " again" : ""}, blitz, or pick another target.`;
    case "defend":
      return `${nameOf(position, position.turn)} attacks ${to}. Choose your dice.`;
    case "occupy":
      return `${to} is yours. Choose how many armies move in.`;
    case "fortify":
      if (!from) return "Pick a territory to move armies from, or end your turn.";
      return to ? "Choose how many armies to move." : `Pick where the armies in ${from} go.`;
    default:
      return whileWaiting(state, position);
  }
}

/**
 * @param {import("../messages.js").VerdictDisplay | null} verdict
 * @param {import("../messages.js").Compiling | null} compiling
 */
function whileJudged(verdict, compiling) {
  if (verdict) return verdict.is_solved ? "You have solved it." : "Try again, or see the solution.";
  return compiling ? `The judge is ${compiled(compiling.share)}. This is needed only once.` : "";
}

/**
 * @param {TableState} state
 * @param {Position} position
 */
function whileWaiting({ frame, latest, move, isOut, playback, room, nextPlayer }, position) {
  if (!frame) return CONNECTING;
  if (latest?.puzzle?.has_ended) return whileJudged(latest.puzzle.verdict, latest.compiling);
  if (isOver(position)) return room ? "The game is over." : "Start a new game from the menu.";
  if (nextPlayer !== null) return `Pass the screen to ${nameOf(position, nextPlayer)}.`;
  if (playback.isIdle && latest?.abandoned)
    return "The bots could not finish, so the game stops here.";
  const occupant = room?.seats[position.to_move];
  const isBots = !occupant?.is_taken || occupant.is_away || occupant.has_resigned;
  if (!move && isBots && latest?.compiling?.what === "bots")
    return `The bots are ${compiled(latest.compiling.share)}. This is needed only once.`;
  if (isOut && !frame.watched)
    return `You are out of this game. The ${room ? "others" : "bots"} play on.`;
  if (move && !frame.is_live) return "Watch the move, or skip ahead.";
  const doing =
    position.phase === "defend"
      ? "choosing dice"
      : position.phase === "hidden"
        ? "moving in the fog"
        : "thinking";
  return `${nameOf(position, position.to_move)} is ${doing}…`;
}

/**
 * @param {TableState} state
 * @param {Position} position
 */
export function headerOf(state, position) {
  const { move, frame } = state;
  const seat =
    position.winner ?? (state.asks || state.puzzle ? state.me : (move?.seat ?? position.turn));
  const isMine = seat === state.me && !state.hasResigned && !frame?.watched;
  let title = `${isMine && !state.latest?.screen ? "Your" : possessive(nameOf(position, seat))} turn`;
  if (state.asks === "defend") title = "Your defense";
  if (isOver(position)) title = ending(position);
  const verdict = move ? null : state.puzzle?.verdict;
  if (verdict) title = verdict.is_solved ? "Solved" : "Not solved";
  const hasEnded = isOver(position) || (state.puzzle?.has_ended && !move);
  return {
    seat: position.stalemate ? null : seat,
    title,
    tone: /** @type {"mine" | "theirs"} */ (
      isMine && verdict?.is_solved !== false ? "mine" : "theirs"
    ),
    phase: hasEnded ? null : (move?.phase ?? position.phase),
    instruction: instruction(state, position),
    round: position.round,
  };
}

/**
 * The header of a table that has no position yet.
 * @param {TableState} state
 */
export function headerWhileOpening({ health, latest }) {
  const isConnecting = !latest && health !== "dead";
  const instruction = health === "slow" ? SLOW_KERNEL : isConnecting ? CONNECTING : "";
  return { seat: null, title: "Getting ready", tone: null, phase: null, instruction, round: null };
}

/**
 * @param {TableState} state
 * @returns {Marks}
 */
export function marksOf({ asks, prompt, choices, move, frame }) {
  const battle = !asks && !move && frame?.position.battle; // somebody else has a choice in it
  if (battle && battle.source) return { ...NO_MARKS, from: battle.source, to: battle.target };
  if (!asks || !prompt) return marksOfMove(move);
  const { from, to, targets } = choices;
  if (prompt.capitals) {
    return {
      ...NO_MARKS,
      sources: from ? [from] : prompt.capitals,
      legend: ["Can be your capital", NO_MARKS.legend[1]],
    };
  }
  if (prompt.place) {
    return {
      ...NO_MARKS,
      sources: Object.keys(prompt.place),
      legend: [asks === "claim" ? "Can claim" : "Can place here", NO_MARKS.legend[1]],
    };
  }
  if (!prompt.sources) return { ...NO_MARKS, from, to };
  const sources = Object.keys(prompt.sources);
  return asks === "attack"
    ? { sources, targets, from, to, legend: ["Can attack from", "Target, with chance to win"] }
    : { sources: from ? [] : sources, targets, from, to, legend: ["Can move from", "Can move to"] };
}

/**
 * @param {TableState} state
 * @param {Position} position
 */
export function cardsOf({ asks, prompt, choices, frame, me }, position) {
  const best = prompt?.sets[0];
  const canTrade = asks === "reinforce" && best !== undefined;
  let note = position.next_set
    ? ["Next set: ", count(position.next_set)]
    : ["Sets are worth ", "4 to 10", " armies"];
  if (position.rules.cards === "none") note = [];
  if (canTrade) {
    note = choices.cardSet
      ? ["This set is worth ", count(choices.cardSet.armies)]
      : ["Pick three cards that make a set"];
  } else if (best) note = ["You hold a set, now worth ", String(best.armies)];
  return {
    cards: frame?.hand ?? [],
    picked: canTrade ? choices.cards : null,
    note,
    me,
    watched: Boolean(frame?.watched),
  };
}
