// The commands of each phase, with the words and the inputs that the action panel shows beside them.

/** @import { Position, PuzzleDisplay, RoomDisplay } from "../messages.js" */
/** @import { Heading } from "../text/headings.js" */
/** @import { TableState } from "./table.js" */
import { moveHeading } from "../text/headings.js";
import { ending, isOver, nameOf } from "../text/seats.js";
import { count, percent } from "../text/words.js";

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
 * @typedef {object} Commands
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

/** @typedef {(state: TableState, position: Position) => Commands} CommandsOfPhase */

/** @param {TableState} state */
function undo(state) {
  const disabled = !state.prompt?.can_undo;
  return { label: "Undo", key: "u", repeats: true, run: () => state.undo(), disabled };
}

/**
 * A command that plays an action.
 * @param {TableState} state
 * @param {string} label
 * @param {string} key
 * @param {{type: string} & Record<string, unknown>} action
 * @returns {Command}
 */
function playing(state, label, key, { type, ...fields }, isReady = true) {
  return { label, key, run: () => state.play(type, fields), disabled: !isReady };
}

/** @type {CommandsOfPhase} */
function setup(state, { reserve, neutral_reserve: neutral, seats }) {
  return {
    heading: [
      "Place ",
      [reserve && count(reserve), neutral && "1 neutral army"].filter(Boolean).join(" and "),
    ],
    info: [
      "You have ",
      count(seats[state.me].unplaced ?? 0),
      " left in all. Auto-place spreads the rest at random.",
    ],
    inputs: [],
    main: playing(state, "Auto-place", "a", { type: "AutoPlace" }),
    undo: undo(state),
  };
}

/** @type {CommandsOfPhase} */
function claim(state) {
  const left = Object.keys(state.prompt?.place ?? {}).length;
  return {
    heading: ["", "Claim", " a territory"],
    aside: [`${left} left`],
    info: [
      "You take turns to put one army on an empty territory. A whole continent earns a bonus.",
    ],
    inputs: [],
    other: playing(state, "Claim at random", "a", { type: "AutoPlace" }),
  };
}

/** @type {CommandsOfPhase} */
function capital(state, { rules }) {
  const { from: territory } = state.choices;
  const action = { type: "PickCapital", territory };
  const strength = rules.goal === "fortress" ? " It gets 3 armies and a third defense die." : "";
  return {
    heading: territory ? ["", territory, " as your capital"] : ["Pick your ", "capital"],
    info: [`It never moves, and you need it to win. All are revealed together.${strength}`],
    inputs: [],
    main: playing(state, "Make it my capital", "m", action, Boolean(territory)),
  };
}

/** @type {CommandsOfPhase} */
function deferred(state, { reserve }) {
  return {
    heading: ["", count(reserve ?? 0), " to place"],
    info: ["These are the armies of the time that you missed. Placing them ends your turn."],
    inputs: ["batch"],
    undo: undo(state),
  };
}

/** @type {CommandsOfPhase} */
function reinforce(state, { reserve }) {
  const { prompt, choices } = state;
  const { cardSet, bonusTerritory: bonus } = choices;
  const label = cardSet ? `Trade set for ${count(cardSet.armies)}` : "Trade set";
  const trade = { type: "Trade", cards: cardSet?.cards, bonus };
  const info = (prompt?.income ?? []).flatMap(([what, armies], index) => [
    `${index ? " · " : ""}${what}\u00a0`,
    armies < 0 ? `−${-armies}` : `+${armies}`,
  ]);
  /** @type {Commands["inputs"]} */
  const inputs = reserve && !prompt?.must_trade ? ["batch"] : [];
  if (bonus) inputs.push("bonus");
  return {
    heading: reserve ? ["", count(reserve), " to place"] : ["", "Trade cards", " for more armies"],
    info,
    inputs,
    main: prompt?.sets.length ? playing(state, label, "t", trade, Boolean(cardSet)) : undefined,
    undo: undo(state),
    end:
      reserve || prompt?.must_trade
        ? undefined
        : playing(state, "Go on to attack", "e", { type: "EndPhase" }),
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

/** @type {CommandsOfPhase} */
function attack(state, { armies, owner, conquered, rules }) {
  const { choices, lastRoll, prompt } = state;
  const { from: source, to: target, chance, dice, keep } = choices;
  const roll = playing(state, "Roll", "r", { type: "Attack", source, target, dice }, !!target);
  const blitz = playing(state, "Blitz", "b", { type: "Blitz", source, target, keep }, !!target);
  const commands = {
    main: state.puzzle ? blitz : { ...roll, repeats: true, isCup: state.isClub },
    other: state.puzzle ? undefined : blitz,
    undo: prompt?.can_undo ? undo(state) : undefined,
    end: playing(state, "End attack", "e", { type: "EndPhase" }),
  };
  const hasCards = rules.cards !== "none";
  if (!source || !target) {
    return {
      heading: source
        ? ["", source, ` ${armies[source]} attacks…`]
        : ["", "Attack", " as often as you like"],
      aside: [conquered && hasCards ? "Card earned" : ""],
      info: [
        `Pick a blue ring, then a dashed one.${hasCards ? " A conquest earns you a card at the end of the turn." : ""}`,
      ],
      dice: lastRoll?.roll.attacker === state.me ? "last" : undefined,
      inputs: [],
      ...commands,
    };
  }
  return {
    heading: battleHeading(armies, source, target),
    aside: chance === null ? [] : ["", percent(chance), " to win"],
    odds:
      chance === null ? undefined : { chance, attacker: state.me, defender: owner[target] ?? 0 },
    dice: lastRoll?.target === target ? "last" : dice,
    inputs: state.puzzle ? ["keep"] : ["dice", "keep"],
    ...commands,
  };
}

/** @type {CommandsOfPhase} */
function defend(state, { armies, battle, turn }) {
  const { source = "", target = "", dice = 0 } = battle ?? {};
  const { chance = 0, most_dice: most = 2 } = state.prompt ?? {};
  const command = (/** @type {number} */ number) => ({
    label: `Defend with ${count(number, "die", "dice")}`,
    key: String(number),
    repeats: true,
    run: () => state.play("Defend", { dice: number }),
  });
  /** @type {Commands} */
  const commands = {
    heading: battleHeading(armies, source, target),
    aside: ["", percent(1 - chance), " to hold"],
    odds: { chance, attacker: turn, defender: state.me },
    dice: state.lastRoll?.target === target ? "last" : dice,
    inputs: ["always"],
    main: command(most),
    other: { ...command(most - 1), label: count(most - 1, "die", "dice") },
    end: most > 2 ? { ...command(1), label: "1 die" } : undefined,
  };
  if (!state.isClub) return commands;
  const label = `Roll (${state.secondsToDefend} s)`;
  const main = { ...command(state.choices.defense), label, key: "r", isCup: true };
  return { ...commands, inputs: ["defense"], main, other: undefined, end: undefined };
}

/**
 * The two territories' armies once the chosen amount has moved.
 * @param {TableState} state
 * @param {Position} position
 * @returns {Heading}
 */
function afterMoving({ choices: { from, to, amount } }, { armies }) {
  return from && to
    ? [
        "Leaves ",
        from,
        ` ${Number(armies[from]) - amount}, `,
        to,
        ` ${Number(armies[to]) + amount}`,
      ]
    : [];
}

/** @type {CommandsOfPhase} */
function occupy(state, position) {
  const { amount } = state.choices;
  return {
    heading: afterMoving(state, position),
    dice: state.lastRoll ? "last" : undefined,
    inputs: ["amount"],
    main: playing(state, `Move in ${count(amount)}`, "m", { type: "Occupy", armies: amount }),
  };
}

/** @type {CommandsOfPhase} */
function fortify(state, position) {
  const { from: source, to: target, amount: armies } = state.choices;
  const action = { type: "Fortify", source, target, armies };
  const back = {
    label: "Cancel",
    key: "escape",
    run: () => state.choose((choices) => choices.select(null)),
  };
  const { fortify: reach, teams } = position.rules;
  const isUnlimited = reach === "unlimited";
  return {
    heading: target
      ? afterMoving(state, position)
      : ["", "Fortify", isUnlimited ? " as often as you like" : " once, if you like"],
    info: [
      `Move armies to ${reach === "adjacent" ? "a neighboring" : "any connected"} territory of ${teams ? "your team" : "yours"}.${isUnlimited ? "" : " That ends your turn."}`,
    ],
    inputs: target ? ["amount"] : [],
    main: playing(state, target ? `Move ${count(armies)}` : "Move", "m", action, !!target),
    other: source ? back : undefined,
    undo: state.prompt?.can_undo ? undo(state) : undefined,
    end: playing(state, "End turn", "e", { type: "EndPhase" }),
  };
}

/** @type {CommandsOfPhase} */
function watch(state, position) {
  const { armies, battle, phase } = position;
  if (battle && phase === "defend" && state.playback.isIdle)
    return {
      heading: battleHeading(armies, battle.source, battle.target),
      dice: battle.dice,
      inputs: [],
    };
  const move = state.move ?? (state.frame?.by_human ? state.frame.move : null);
  const isChosen = !move && !state.frame?.watched && !position.rules.teams;
  const color = isChosen && state.room?.seats[state.me].color;
  return {
    heading: move
      ? moveHeading(move, position)
      : ["Next to move: ", nameOf(position, position.to_move)],
    aside: color ? [`You are ${color}`] : [],
    dice: state.lastRoll ? "last" : undefined,
    info: [
      (move?.cards ?? [])
        .map((card) => (card.territory ? `${card.territory} (${card.symbol})` : "Wild"))
        .join(", "),
    ],
    inputs: ["speed"],
    other: {
      label: "Skip",
      key: "s",
      run: state.playback.skip,
      disabled: (Boolean(state.room) || state.nextPlayer !== null) && state.playback.isIdle,
    },
  };
}

/**
 * @param {TableState} state
 * @param {RoomDisplay} room
 * @param {() => void} download
 */
function afterOnlineGame(state, { me, seats, timer }, download) {
  const end = { label: "Download game", key: "", run: download };
  if (me === null) return { end };
  const disabled = seats[me].wants_rematch;
  return {
    info: [
      `A rematch begins when every player${timer === "correspondence" ? "" : " who is here"} has asked for it.`,
    ],
    main: { label: "Rematch", key: "", run: () => state.ask("Rematch"), disabled },
    end,
  };
}

/**
 * @param {TableState} state
 * @param {PuzzleDisplay} puzzle
 * @returns {Commands}
 */
function afterPuzzle(state, { number, count: last, verdict, has_failed: hasFailed }) {
  const again = { label: "Try again", key: "t", run: () => state.openPuzzle(number) };
  if (hasFailed) return { heading: ["Your turn was not judged"], inputs: [], main: again };
  if (!verdict) return { heading: ["Judging your turn…"], inputs: [], other: again };
  const run = () => state.openPuzzle(number + 1);
  const next = number < last ? { label: "Next puzzle", key: "", run } : undefined;
  const points = count(Math.round(100 * verdict.loss), "point", "points");
  if (verdict.is_solved) {
    const info = ["Your turn is about as good as the best that the search has found."];
    return { heading: ["", "Solved"], info, inputs: [], main: next, other: again };
  }
  const info = [`${verdict.reason} It gave away `, points, " of your chance to win."];
  return { heading: ["", "There is a better turn"], info, inputs: [], main: again, other: next };
}

/** @param {TableState} state */
function whenCutOff({ room, latest }) {
  if (latest?.is_final) return "This table has left the game";
  return room ? "The game goes on without this table" : "The game is paused";
}

/**
 * @param {TableState} state
 * @param {Position} position
 * @param {{newGame: () => void, download: () => void, review: () => void}} page
 * @returns {Commands}
 */
export function commandsOf(state, position, { newGame, download, review }) {
  const { asks } = state;
  if (!state.frame) return { heading: ["Waiting for the game"], inputs: [] };
  if (state.isCutOff) return { heading: [whenCutOff(state)], inputs: [] };
  if (state.puzzle?.has_ended && !state.move) return afterPuzzle(state, state.puzzle);
  if (isOver(position) && !state.move) {
    const heading = ["", ending(position), ` in round ${position.round}`];
    const other = { label: "Review this game", key: "", run: review };
    if (state.room)
      return { heading, inputs: [], other, ...afterOnlineGame(state, state.room, download) };
    return {
      heading,
      info: ["The review charts the chances, and shows the turns that cost most."],
      inputs: [],
      main: { label: "New game", key: "", run: newGame },
      other,
    };
  }
  const phases = { claim, setup, capital, reinforce, attack, defend, occupy, fortify, deferred };
  return { ...phases, over: watch, hidden: watch }[asks ?? "over"](state, position);
}
