// The shapes that displays/battle_board and table/battle_display.py make.

/** @import { Chart, Facts } from "../components/charts.js" */
/** @import { Point } from "../types.js" */

/** @typedef {Record<string, number>} Units */
/** @typedef {"attacker" | "defender"} Side */
/** @typedef {{label: string, plural: string, attack: number, defense: number, move: number, cost: number, air: boolean, gun: boolean}} Unit */
/**
 * Either the trouble, or the rest.
 * @typedef {object} Odds
 * @property {string} [trouble]
 * @property {string} title
 * @property {number} captures Or at sea, the chance to win.
 * @property {"capture" | "win" | "hold"} aim
 * @property {[attacker: number, defender: number]} costs
 * @property {[attacker: number, neither: number, defender: number]} shares
 * @property {Facts} facts
 * @property {Chart} chart
 */
/**
 * @template Page
 * @typedef {object} Shown
 * @property {number} number
 * @property {"setup" | "map" | "fight"} view
 * @property {string[]} scenarios
 * @property {Record<string, Unit>} units
 * @property {Record<string, string>} colors By power, in the order of their seats.
 * @property {boolean} is_automatic
 * @property {boolean} [is_stalled] Added by the page, when an automatic step has failed.
 * @property {string} [waiting] In a campaign: for whom, if not for this player.
 * @property {string} [onward] In a campaign: what follows a battle, if not the map.
 * @property {string} [finish] In a campaign: what the button says that hands the battle over.
 * @property {string | null} at_stake What starting again would lose.
 * @property {Page} page
 */
/**
 * @typedef {object} Draft
 * @property {Units} attacker
 * @property {Units} defender
 * @property {Units} remote_artillery
 * @property {string[][]} transports
 * @property {number} battleships
 * @property {number[] | null} coastal_targets
 * @property {boolean} aa_gun
 * @property {boolean} cavalry_withdraws
 * @property {boolean} keep_land_unit
 * @property {number | null} retreat_after_round
 * @property {string[]} attacker_order
 * @property {string[]} defender_order
 */
/**
 * @typedef {object} SetupPage
 * @property {Draft} draft
 * @property {string[]} types
 * @property {{units: number, ships: number}} limits
 * @property {[cargo: string[], label: string][]} cargoes
 * @property {number[]} targets
 * @property {boolean} can_fight
 * @property {boolean} can_aim
 * @property {string} note
 * @property {Odds} odds
 */
/** @typedef {{unit: string, number: number, marked: number, needs: number, post: "line" | "silent" | "outside"}} Stack */
/** @typedef {{stage: string, side: Side, hits: number, shots: [unit: string, needs: number, face: number][]}} Volley */
/**
 * @typedef {object} FightPage
 * @property {string | null} territory
 * @property {"roll" | "aim" | "losses" | "withdraw" | "retreat" | "over"} step
 * @property {string} stage
 * @property {Side | null} side
 * @property {number} round
 * @property {Record<Side, {name: string, stacks: Stack[], lost: Units}>} sides
 * @property {Units} withdrawn
 * @property {Units} retreated
 * @property {{cargo: Units, state: "afloat" | "sunk" | "landed"}[]} transports
 * @property {number[]} targets
 * @property {number} guns
 * @property {number} battleships
 * @property {boolean} aa_gun
 * @property {Volley[]} volleys
 * @property {number} to_roll
 * @property {[land: number, air: number][]} to_lose
 * @property {Units} usual_losses
 * @property {boolean} is_at_sea
 * @property {(string | null)[] | null} places To withdraw or retreat to.
 * @property {string | null} verdict
 * @property {Odds | null} odds
 * @property {[Side | null, string][]} log
 */
/** @typedef {{owner: string | null, is_sea: boolean, forces: [power: string, units: Units][]}} Place */
/** @typedef {Record<string, {entering: string[], outside: string[]}>} Reach */
/**
 * @typedef {object} MapPage
 * @property {"orders" | "battles" | "done"} phase
 * @property {string} power
 * @property {string} briefing
 * @property {Record<string, Place>} places
 * @property {Record<string, Units>} sources
 * @property {[from: string, to: string, isFire: boolean][]} arrows
 * @property {[territory: string, odds: Odds][]} battles
 * @property {boolean} can_land
 * @property {boolean} can_undo
 * @property {string[]} log
 */
/** @typedef {{size: Point, shapes: Record<string, {at: Point, outline: string}>, links: [Point, Point][]}} Artwork */

export {};
