// The shapes that the kernel sends. table/risk/positions.py, table/risk/prompts.py and kernel/outbox.py make them.

/** @typedef {[number, number]} Point */
/** @typedef {{marker: Point, label: Point, lines: string[], offshore: boolean, outline: string}} Land */
/** @typedef {{label: Point, lines: string[], pill: Point, rim: string}} Coast */
/**
 * @typedef {object} Artwork
 * @property {Point} size
 * @property {Record<string, Land>} territories
 * @property {Record<string, Coast>} continents
 * @property {{curves: [Point, Point, Point][]}[]} routes
 * @property {{text: string, at: Point}[]} captions
 * @property {string} shelf
 * @property {string} frontiers
 */
/** @typedef {{artwork: Artwork, continents: Record<string, {bonus: number, territories: string[]}>}} BoardData */

/** @typedef {"setup" | "reinforce" | "attack" | "defend" | "occupy" | "fortify" | "over"} Phase */
/** @typedef {{territory: string | null, symbol: string}} Card */
/** @typedef {{name: string, territories: number, armies: number, income: number, cards: number, unplaced: number}} Seat */
/**
 * @typedef {object} Rules
 * @property {string} cards
 * @property {string} fortify
 * @property {boolean} trade_on_elimination
 * @property {number} min_reinforcements
 * @property {number} territory_bonus
 */
/**
 * @typedef {object} Position
 * @property {number} round
 * @property {Phase} phase
 * @property {number} turn
 * @property {number} to_move
 * @property {number | null} winner
 * @property {boolean} stalemate
 * @property {Record<string, number>} owner
 * @property {Record<string, number>} armies
 * @property {number} reserve
 * @property {number} neutral_reserve
 * @property {{source: string, target: string, dice: number} | null} battle
 * @property {boolean} conquered
 * @property {Record<string, number | null>} holders
 * @property {number} deck
 * @property {number | null} next_set
 * @property {Rules} rules
 * @property {Seat[]} seats
 */
/**
 * The last roll of an attack, with the losses of all its rolls.
 * @typedef {object} Roll
 * @property {number[]} attack
 * @property {number[]} defense
 * @property {boolean[]} won For each pair, whether the attacker won it.
 * @property {number} attacker
 * @property {number} defender
 * @property {number} rolls
 * @property {number} lost
 * @property {number} beaten
 * @property {boolean} conquered
 */
/**
 * @typedef {object} Move
 * @property {"place" | "scatter" | "trade" | "attack" | "occupy" | "fortify"} kind
 * @property {Phase} phase
 * @property {number} seat
 * @property {string | null} source
 * @property {string | null} target
 * @property {number} [armies]
 * @property {Card[]} [cards]
 * @property {Roll} [roll]
 */
/** @typedef {{rolls: number, armies: number, percentile: number}} Luck */
/** @typedef {{first: number, lines: [number | null, string][]}} LogPart */
/**
 * @typedef {object} Frame
 * @property {number} number
 * @property {Position} position
 * @property {Move | null} move
 * @property {number} me The viewer's seat, or 0 if it is `watched`.
 * @property {boolean} by_human Whether it is the viewer's own doing.
 * @property {boolean} [is_live] Whether a person online has just made the move.
 * @property {LogPart} log
 * @property {Card[]} hand
 * @property {number} seconds
 * @property {Luck[]} luck By seat.
 * @property {boolean} resigned
 * @property {boolean} watched Whether the viewer has had no seat from the start.
 */
/** @typedef {{cards: Card[], armies: number, bonuses: string[]}} CardSet */
/** @typedef {{dice: number, most: number, targets: Record<string, number | null>}} Source */
/**
 * @typedef {object} Prompt
 * @property {Phase | null} asks
 * @property {CardSet[]} sets Best first.
 * @property {boolean} can_undo
 * @property {Record<string, number>} [place] The most armies that each territory can take.
 * @property {boolean} [must_trade]
 * @property {[string, number][]} [income]
 * @property {Record<string, Source>} [sources]
 * @property {number} [least]
 * @property {number} [most]
 * @property {number} [chance]
 * @property {number} [keep] The armies that the attacker keeps at home.
 */
/**
 * A plan, as the map shows it.
 * @typedef {object} Sketch
 * @property {[territory: string, armies: number][]} places
 * @property {[source: string, target: string][]} attacks
 * @property {[source: string, target: string, armies: number][]} fortify
 */
/** @typedef {Sketch & {text: string, chances?: number[]}} Hint */
/** @typedef {{step: number, round: number, chances: number[]}} Moment */
/** @typedef {{step: number, round: number, loss: number, played: Hint, better: Hint}} Mistake */
/**
 * Under way, done or failed.
 * @typedef {object} Review
 * @property {number | null} [progress] Null before it has begun.
 * @property {number} [compiling] The share of the search that has been compiled.
 * @property {Moment[]} [moments]
 * @property {Mistake[]} [mistakes]
 * @property {number[]} [dice]
 * @property {string} [error]
 */
/** @typedef {{key: string, name: string, summary: string, time: number}} SavedGame */
/**
 * @typedef {object} Sitter
 * @property {string} name
 * @property {string | null} color
 * @property {boolean} is_taken By a person, or by a guest's bot.
 * @property {boolean} is_present
 * @property {boolean} is_program
 * @property {boolean} is_away
 * @property {boolean} has_resigned
 * @property {boolean} wants_rematch
 */
/**
 * online/updates.py makes it.
 * @typedef {object} Room
 * @property {boolean} started
 * @property {number | null} me
 * @property {Sitter[]} seats
 * @property {number} games That have begun.
 * @property {string[]} spectators
 * @property {string | null} my_name A spectator's.
 * @property {boolean} is_removed Whether the host has taken this visitor's seat away.
 * @property {boolean} guests_may_start
 * @property {Rules} rules
 * @property {number | null} starts_at Of a club game.
 * @property {boolean} network
 * @property {boolean} host_is_silent
 * @property {number | null} overdue The seat that can be handed to a bot.
 * @property {number | null} seconds_to_defend
 * @property {boolean} has_record
 */
/** @typedef {{number: number, seat: number | null, name: string, text: string}} Remark */
/** @typedef {{address: string, sent: boolean, problem: string | null, link: string, draft: string}} Letter */
/** @typedef {{link: string, own_link: string, qr: string[], reach: string, can_share: boolean, can_send: boolean, letters: Letter[]}} Invitation */
/** @typedef {{id: string, made_at: number, starts_at: number | null, is_finished: boolean, has_banner: boolean}} Ticket */
/** @typedef {{what: "rules" | "bots" | "hints", share: number}} Compiling */
/**
 * @typedef {object} Update
 * @property {BoardData} [board] Present when the update starts a game afresh.
 * @property {Frame[]} frames
 * @property {Prompt | null} prompt
 * @property {number} [game] Counts a solo table's games.
 * @property {boolean} [has_moved] Whether the player has begun the solo game.
 * @property {Compiling | null} compiling
 * @property {boolean} abandoned
 * @property {number[] | null} chances To win, by seat, if they are wanted.
 * @property {{title: string, detail: string} | null} trouble
 * @property {SavedGame | null} offer
 * @property {Ticket[]} [tickets] Online games to return to.
 * @property {Room} [room] Online, as are the rest.
 * @property {Remark[]} [chat]
 * @property {Invitation | null} [invitation]
 * @property {string | null} [link] For the host.
 * @property {string | null} [outage] Why the broker cannot be reached.
 * @property {boolean} [is_final] Whether the outage will last.
 */
/**
 * The part of anywidget's model that we use.
 * @typedef {object} Model
 * @property {(name: string) => any} get
 * @property {(name: string, value: unknown) => void} set
 * @property {() => void} save_changes
 * @property {(content: object, callbacks?: object, buffers?: ArrayBuffer[]) => void} send
 * @property {(event: string, listener: (...args: any[]) => void) => void} on
 * @property {any} [widget_manager]
 */
/** @typedef {{model: Model, el: HTMLElement, signal: AbortSignal}} RenderContext */

export {};
