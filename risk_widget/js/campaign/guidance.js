// The words that lead a player through a turn.

/** @import { CampaignPosition } from "../messages.js" */
/** @import { Steps } from "../panels/header.js" */
/** @import { CampaignState } from "./state.js" */
import { count } from "../text/words.js";

const STEPS = ["Buy", "Combat move", "Combat", "Non-combat move", "Place"];
const STEP_OF = {
  research: 0,
  purchase: 0,
  combat_move: 1,
  combat: 2,
  noncombat_move: 3,
  placement: 4,
};
const DOING = ["buying units", "planning its attacks", "fighting", "moving", "placing new units"];
const SENDING = {
  Move: "Click a ringed place to send them there.",
  Ship: "Click a ringed coast to land there, or a sea zone to stay aboard.",
  Fire: "Click a ringed territory to fire at it from outside.",
  Raid: "Click a ringed industrial complex to raid it.",
};

export const RULES = [
  [
    "Goal",
    "Hold two enemy capitals (★) at the end of any turn. The Axis also wins if its income reaches the goal under the map at the end of a round.",
  ],
  [
    "Buy",
    "Spend IPC (industrial production certificates, the game’s money) on units, which arrive at the end of the turn. You can also pay for research dice, of which each 6 wins a development.",
  ],
  [
    "Combat move",
    "Order all of your attacks. Armor and cavalry can blitz through an empty enemy territory. Troops board transports by themselves when you send them overseas.",
  ],
  [
    "Combat",
    "Each unit rolls a die, and hits at or below its attack or defense. Submarines strike first, and cannot hit planes. A sea battle comes before its landing.",
  ],
  [
    "Non-combat move",
    "Move the units that did not fight. Planes land where it has been friendly all turn, and fighters also on carriers.",
  ],
  [
    "Place",
    "Put new units at your industrial complexes, and ships beside them. You then collect the value of your territories.",
  ],
  [
    "The expansion",
    "Troopers defend well. Cavalry blitzes, and can slip out of a battle that it defends. Artillery fires from next door, and at transports that land.",
  ],
];
export const KEYS = [
  ["Arrows", "move between places; Enter picks one"],
  ["N", "go to the next place that is ringed, or has units to move"],
  ["Shift+click", "add another place's units to those picked"],
  ["A", "pick all of the listed units"],
  ["E", "press the main button, which ends the phase"],
  ["U", "take back the last order"],
  ["+, −, 0", "zoom in, zoom out, see the whole map (or Ctrl+wheel, or pinch)"],
  ["Shift+arrows", "pan the map (or drag it)"],
  ["Esc", "take back a selection, leave the battle board, or close this"],
];

/** @type {(position: CampaignPosition) => Steps} */
export const stepsOf = ({ phase }) => (phase === "over" ? [[], 0] : [STEPS, STEP_OF[phase]]);

/** @param {CampaignState} state */
export function turnTitle({ position, prompt }) {
  const { winner, power, powers, to_move: toMove } = position;
  if (winner) return { seat: null, title: `The ${winner} have won`, tone: null };
  const title =
    toMove === power ? `${powers[power].name}’s turn` : `${powers[toMove ?? 0].name} defends`;
  return { seat: toMove, title, tone: prompt && /** @type {const} */ ("mine") };
}

/** @param {CampaignState} state */
export function waitingFor({ position, latest }) {
  const seat = position.to_move ?? 0;
  const { player, name, is_present: isPresent } = latest.seats?.[seat] ?? {};
  const power = position.powers[seat].name;
  if (latest.abandoned) return "The bots could not finish this game, so it has been stopped.";
  if (player === "open")
    return `Nobody plays ${power} yet. Take it, or give it to a bot, under Players.`;
  const who = player === "other" ? `${name} (${power}${isPresent ? "" : ", away"})` : power;
  if (seat !== position.power) return `Waiting for ${who} to choose in the battle.`;
  return `${who} is ${DOING[stepsOf(position)[1]]}.`;
}

/** @param {CampaignState} state */
export function guidance(state) {
  const { position, prompt, picked, targets } = state;
  if (position.winner) return "The game is over.";
  if (!prompt) return waitingFor(state);
  if (state.sources.length && !picked.size) return "Pick some of these units.";
  if (picked.size && state.reach && !targets.size) {
    const what = position.phase === "combat_move" ? "nothing to attack" : "nowhere to go";
    return `These units have ${what}. Click a place to learn why not.`;
  }
  if (picked.size) return SENDING[state.order];
  switch (position.phase) {
    case "combat_move":
      return position.battles.length
        ? `Order more attacks, or begin the combat.${prompt.can_undo ? " Until then, any order can be taken back." : ""}`
        : "Click a place with your units, and then an enemy to attack. Other moves come later.";
    case "combat":
      return "Open a battle to fight it round by round, or have it fought at once.";
    case "noncombat_move":
      return prompt.airborne?.length
        ? `Move the units that did not fight. ${count(prompt.airborne.length, "plane is", "planes are")} in the air, and will land unless you choose where.`
        : "Move the units that did not fight, through friendly places.";
    case "placement":
      if (!Object.keys(position.purchases).length)
        return "All are placed. End the turn, and collect your income.";
      return "Click a ringed place to put these units there. Any that you leave are placed for you.";
  }
  return "Buy units now, and place them at the end of this turn.";
}
