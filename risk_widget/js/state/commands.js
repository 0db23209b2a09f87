// What the action panel offers in each phase.

/** @import { Position, Room } from "../types.js" */
/** @import { Heading } from "./headings.js" */
/** @import { Session } from "./table.js" */
import { ending, isOver, nameOf } from "../lib/seats.js";
import { count, percent } from "../lib/words.js";
import { downloadGame } from "../dialogs/online.js";
import { moveHeading } from "./headings.js";

/**
 * @typedef {object} Command
 * @property {string} label
 * @property {string} key Its shortcut.
 * @property {() => void} run
 * @property {boolean} [disabled]
 * @property {boolean} [repeats] Whether both halves of a double click count.
 * @property {boolean} [isCup] In a club game, dice are rolled by a click on the cup.
 */
/**
 * @typedef {object} Offer
 * @property {Heading} heading
 * @property {Heading} [aside]
 * @property {Heading} [info] Shown where there are no dice.
 * @property {{chance: number, attacker: number, defender: number}} [odds]
 * @property {"last" | number} [dice] The last roll, or how many dice wait to be rolled.
 * @property {("batch" | "bonus" | "dice" | "defense" | "keep" | "amount" | "always" | "speed")[]} inputs
 * @property {Command} [main] The one filled button.
 * @property {Command} [other]
 * @property {Command} [undo]
 * @property {Command} [end]
 */

/** @typedef {(session: Session, position: Position) => Offer} Phase */

/** @param {Session} session */
function undo(session) {
  return {
    label: "Undo",
    key: "u",
    repeats: true,
    run: () => session.undo(),
    disabled: !session.prompt?.can_undo,
  };
}

/**
 * @param {Session} session
 * @param {string} label
 */
function endPhase(session, label) {
  return { label, key: "e", run: () => session.play("EndPhase") };
}

/** @type {Phase} */
function setup(session, { reserve, neutral_reserve: neutral, seats }) {
  return {
    heading: [
      "Place ",
      [reserve && count(reserve), neutral && "1 neutral army"].filter(Boolean).join(" and "),
    ],
    info: [
      "You have ",
      count(seats[session.me].unplaced),
      " left in all. Auto-place spreads the rest at random.",
    ],
    inputs: [],
    main: { label: "Auto-place", key: "a", run: () => session.play("AutoPlace") },
    undo: undo(session),
  };
}

/** @type {Phase} */
function reinforce(session, { reserve }) {
  const { prompt, choices } = session;
  const { cardSet, bonusTerritory: bonus } = choices;
  const trade = {
    label: cardSet ? `Trade set for ${count(cardSet.armies)}` : "Trade set",
    key: "t",
    run: () => session.play("Trade", { cards: cardSet?.cards, bonus }),
    disabled: !cardSet,
  };
  const info = (prompt?.income ?? []).flatMap(([what, armies], index) => [
    `${index ? " · " : ""}${what}\u00a0`,
    `+${armies}`,
  ]);
  const canPlace = reserve > 0 && !prompt?.must_trade;
  return {
    heading: reserve ? ["", count(reserve), " to place"] : ["", "Trade cards", " for more armies"],
    info,
    inputs: [
      ...(canPlace ? /** @type {const} */ (["batch"]) : []),
      ...(bonus ? /** @type {const} */ (["bonus"]) : []),
    ],
    main: prompt?.sets.length ? trade : undefined,
    undo: undo(session),
    end: reserve || prompt?.must_trade ? undefined : endPhase(session, "Go on to attack"),
  };
}

/**
 * @param {Position["armies"]} armies
 * @param {string} source
 * @param {string} target
 * @returns {Heading}
 */
function battleHeading(armies, source, target) {
  return ["", source, ` ${armies[source]} → `, target, ` ${armies[target]}`];
}

/** @type {Phase} */
function attack(session, { armies, owner, conquered }) {
  const { choices, lastRoll, prompt } = session;
  const { from: source, to: target, chance, dice, keep } = choices;
  const commands = {
    main: {
      label: "Roll",
      key: "r",
      repeats: true,
      isCup: session.isClub,
      run: () => session.play("Attack", { source, target, dice }),
      disabled: !target,
    },
    other: {
      label: "Blitz",
      key: "b",
      run: () => session.play("Blitz", { source, target, keep }),
      disabled: !target,
    },
    undo: prompt?.can_undo ? undo(session) : undefined,
    end: endPhase(session, "End attack"),
  };
  if (!source || !target) {
    return {
      heading: source
        ? ["", source, ` ${armies[source]} attacks…`]
        : ["", "Attack", " as often as you like"],
      aside: [conquered ? "Card earned" : ""],
      info: [
        "Pick a blue ring, then a dashed one. A conquest earns you a card at the end of the turn.",
      ],
      dice: lastRoll?.roll.attacker === session.me ? "last" : undefined,
      inputs: [],
      ...commands,
    };
  }
  return {
    heading: battleHeading(armies, source, target),
    aside: chance === null ? [] : ["", percent(chance), " to win"],
    odds: chance === null ? undefined : { chance, attacker: session.me, defender: owner[target] },
    dice: lastRoll?.target === target ? "last" : dice,
    inputs: ["dice", "keep"],
    ...commands,
  };
}

/** @type {Phase} */
function defend(session, { armies, battle, turn }) {
  const { source = "", target = "", dice = 0 } = battle ?? {};
  const chance = session.prompt?.chance ?? 0;
  const command = (/** @type {number} */ number) => ({
    label: `Defend with ${count(number, "die", "dice")}`,
    key: String(number),
    repeats: true,
    run: () => session.play("Defend", { dice: number }),
  });
  /** @type {Offer} */
  const offer = {
    heading: battleHeading(armies, source, target),
    aside: ["", percent(1 - chance), " to hold"],
    odds: { chance, attacker: turn, defender: session.me },
    dice: session.lastRoll?.target === target ? "last" : dice,
    inputs: ["always"],
    main: command(2),
    other: { ...command(1), label: "1 die" },
  };
  if (!session.isClub) return offer;
  const label = `Roll (${session.secondsToDefend} s)`;
  const main = { ...command(session.choices.defenseDice), label, key: "r", isCup: true };
  return { ...offer, inputs: ["defense"], main, other: undefined };
}

/**
 * The two territories' armies once the chosen amount has moved.
 * @param {Session} session
 * @param {Position} position
 * @returns {Heading}
 */
function afterMoving({ choices: { from, to, amount } }, { armies }) {
  return from && to
    ? ["Leaves ", from, ` ${armies[from] - amount}, `, to, ` ${armies[to] + amount}`]
    : [];
}

/** @type {Phase} */
function occupy(session, position) {
  const { amount } = session.choices;
  return {
    heading: afterMoving(session, position),
    dice: session.lastRoll ? "last" : undefined,
    inputs: ["amount"],
    main: {
      label: `Move in ${count(amount)}`,
      key: "m",
      run: () => session.play("Occupy", { armies: amount }),
    },
  };
}

/** @type {Phase} */
function fortify(session, position) {
  const { from: source, to: target, amount: armies } = session.choices;
  const back = {
    label: "Cancel",
    key: "escape",
    run: () => session.choose((choices) => choices.select(null)),
  };
  return {
    heading: target ? afterMoving(session, position) : ["", "Fortify", " once, if you like"],
    info: [
      `Move armies to ${position.rules.fortify === "adjacent" ? "a neighboring" : "any connected"} territory of yours. That ends your turn.`,
    ],
    inputs: target ? ["amount"] : [],
    main: {
      label: target ? `Move ${count(armies)}` : "Move",
      key: "m",
      run: () => session.play("Fortify", { source, target, armies }),
      disabled: !target,
    },
    other: source ? back : undefined,
    undo: session.prompt?.can_undo ? undo(session) : undefined,
    end: endPhase(session, "End turn"),
  };
}

/** @type {Phase} */
function watch(session, position) {
  const { armies, battle, phase } = position;
  if (battle && phase === "defend" && session.playback.isIdle)
    return {
      heading: battleHeading(armies, battle.source, battle.target),
      dice: battle.dice,
      inputs: [],
    };
  const move = session.move ?? (session.frame?.by_human ? session.frame.move : null);
  const color = !move && !session.frame?.watched && session.room?.seats[session.me].color;
  return {
    heading: move
      ? moveHeading(move, position)
      : ["Next to move: ", nameOf(position, position.to_move)],
    aside: color ? [`You are ${color}`] : [],
    dice: session.lastRoll ? "last" : undefined,
    info: [
      (move?.cards ?? [])
        .map((card) => (card.territory ? `${card.territory} (${card.symbol})` : "Wild"))
        .join(", "),
    ],
    inputs: ["speed"],
    other: {
      label: "Skip",
      key: "s",
      run: session.playback.skip,
      disabled: Boolean(session.room) && session.playback.isIdle,
    },
  };
}

/**
 * @param {Session} session
 * @param {Room} room
 */
function afterOnlineGame(session, { me, seats }) {
  const other = { label: "Download game", key: "", run: () => downloadGame(session) };
  if (me === null) return { other };
  const disabled = seats[me].wants_rematch;
  return {
    info: ["A rematch begins when every player who is here has asked for it."],
    main: { label: "Rematch", key: "", run: () => session.ask("Rematch"), disabled },
    other,
  };
}

/** @param {Session} session */
function whenCutOff({ room, latest }) {
  if (latest?.is_final) return "This table has left the game";
  return room ? "The game goes on without this table" : "The game is paused";
}

/**
 * @param {Session} session
 * @param {Position} position
 * @param {() => void} newGame
 * @returns {Offer}
 */
export function offerOf(session, position, newGame) {
  const { asks } = session;
  if (!session.frame) return { heading: ["Waiting for the game"], inputs: [] };
  if (session.isCutOff) return { heading: [whenCutOff(session)], inputs: [] };
  if (isOver(position) && !session.move) {
    const heading = ["", ending(position), ` in round ${position.round}`];
    if (session.room) return { heading, inputs: [], ...afterOnlineGame(session, session.room) };
    return {
      heading,
      info: ["To step through this game, run ", "rw.Replay(table.game)", " in a cell."],
      inputs: [],
      main: { label: "New game", key: "", run: newGame },
    };
  }
  const phases = { setup, reinforce, attack, defend, occupy, fortify, over: watch };
  return phases[asks ?? "over"](session, position);
}
