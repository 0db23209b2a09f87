// What the header, the map and the cards show of a session.

/** @import { Position } from "../types.js" */
/** @import { Marks } from "../board/marks.js" */
/** @import { Session } from "./table.js" */
import { NO_MARKS, marksOfMove } from "../board/marks.js";
import { ending, isOver, nameOf, possessive } from "../lib/seats.js";
import { compiled, count } from "../lib/words.js";

const CONNECTING = "Connecting to the kernel…";
const SLOW_KERNEL = "Waiting for the kernel. If no cell is running, run this one again.";

/**
 * The one line that says what to do now.
 * @param {Session} session
 * @param {Position} position
 */
function instruction(session, position) {
  const { asks, prompt, choices, lastRoll } = session;
  const { from, to } = choices;
  if (session.health === "dead") return "The kernel has stopped.";
  if (session.isCutOff) return "This game is closed.";
  if (session.remark) return session.remark;
  if (session.health === "slow" && !session.latest?.outage)
    return session.model.get("_guest") ? "Waiting for the server…" : SLOW_KERNEL;
  switch (asks) {
    case "setup":
      if (!position.reserve) return "Place 1 neutral army on a gray territory.";
      return `Place ${count(position.reserve)}${position.neutral_reserve ? ", and 1 neutral army" : ""}.`;
    case "reinforce":
      if (prompt?.must_trade)
        return `You hold ${position.seats[session.me].cards} cards: trade a set.`;
      if (!position.reserve) return "Trade a set, or go on to attack.";
      if (prompt?.sets.length)
        return `Trade your set now if you want to, then place ${count(position.reserve)}.`;
      return `Pick your territories to place ${count(position.reserve)}.`;
    case "attack":
      if (!from) return "Pick a territory to attack from, or end the attack.";
      if (!to) return `Pick a target for ${from}.`;
      return `Roll${lastRoll?.target === to ? " again" : ""}, blitz, or pick another target.`;
    case "defend":
      return `${nameOf(position, position.turn)} attacks ${to}. Choose your dice.`;
    case "occupy":
      return `${to} is yours. Choose how many armies move in.`;
    case "fortify":
      if (!from) return "Pick a territory to move armies from, or end your turn.";
      return to ? "Choose how many armies to move." : `Pick where the armies in ${from} go.`;
    default:
      return whileWaiting(session, position);
  }
}

/**
 * @param {Session} session
 * @param {Position} position
 */
function whileWaiting({ frame, latest, move, isOut, playback, room }, position) {
  if (!frame) return CONNECTING;
  if (isOver(position)) return room ? "The game is over." : "Start a new game from the menu.";
  if (playback.isIdle && latest?.abandoned)
    return "The bots could not finish, so the game stops here.";
  const sitter = room?.seats[position.to_move];
  const isBots = !sitter?.is_taken || sitter.is_away || sitter.has_resigned;
  if (!move && isBots && latest?.compiling?.what === "bots")
    return `The bots are ${compiled(latest.compiling.share)}. This is needed only once.`;
  if (isOut && !frame.watched)
    return `You are out of this game. The ${room ? "others" : "bots"} play on.`;
  if (move && !frame.is_live) return "Watch the move, or skip ahead.";
  const doing = position.phase === "defend" ? "choosing dice" : "thinking";
  return `${nameOf(position, position.to_move)} is ${doing}…`;
}

/**
 * @param {Session} session
 * @param {Position} position
 */
export function headerOf(session, position) {
  const { move, frame } = session;
  const seat = position.winner ?? (session.asks ? session.me : (move?.seat ?? position.turn));
  const isMine = seat === session.me && !session.hasResigned && !frame?.watched;
  let title = `${isMine ? "Your" : possessive(nameOf(position, seat))} turn`;
  if (session.asks === "defend") title = "Your defense";
  if (isOver(position)) title = ending(position);
  return {
    seat: position.stalemate ? null : seat,
    title,
    tone: /** @type {"mine" | "theirs"} */ (isMine ? "mine" : "theirs"),
    phase: isOver(position) ? null : (move?.phase ?? position.phase),
    instruction: instruction(session, position),
    round: position.round,
  };
}

/**
 * The header of a table that has no position yet.
 * @param {Session} session
 */
export function headerWhileOpening({ health, latest }) {
  const isConnecting = !latest && health !== "dead";
  const instruction = health === "slow" ? SLOW_KERNEL : isConnecting ? CONNECTING : "";
  return { seat: null, title: "Getting ready", tone: null, phase: null, instruction, round: null };
}

/**
 * @param {Session} session
 * @returns {Marks}
 */
export function marksOf({ asks, prompt, choices, move, frame }) {
  const battle = !asks && !move && frame?.position.battle; // somebody else has a choice in it
  if (battle) return { ...NO_MARKS, from: battle.source, to: battle.target };
  if (!asks || !prompt) return marksOfMove(move);
  const { from, to, targets } = choices;
  if (prompt.place) {
    return {
      ...NO_MARKS,
      sources: Object.keys(prompt.place),
      legend: ["Can place here", NO_MARKS.legend[1]],
    };
  }
  if (!prompt.sources) return { ...NO_MARKS, from, to };
  const sources = Object.keys(prompt.sources);
  return asks === "attack"
    ? { sources, targets, from, to, legend: ["Can attack from", "Target, with chance to win"] }
    : { sources: from ? [] : sources, targets, from, to, legend: ["Can move from", "Can move to"] };
}

/**
 * @param {Session} session
 * @param {Position} position
 */
export function cardsOf({ asks, prompt, choices, frame, me }, position) {
  const best = prompt?.sets[0];
  const canTrade = asks === "reinforce" && best !== undefined;
  let remark = position.next_set
    ? ["Next set: ", count(position.next_set)]
    : ["Sets are worth ", "4 to 10", " armies"];
  if (canTrade) {
    remark = choices.cardSet
      ? ["This set is worth ", count(choices.cardSet.armies)]
      : ["Pick three cards that make a set"];
  } else if (best) remark = ["You hold a set, now worth ", String(best.armies)];
  return {
    cards: frame?.hand ?? [],
    picked: canTrade ? choices.cards : null,
    remark,
    me,
    watched: Boolean(frame?.watched),
  };
}
