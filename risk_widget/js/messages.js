// Written by scripts/page_types.py. Change the messages.py files, and run that.

/** @typedef {{cards: Array<Card>, seat: number}} AlliedHand */
/** @typedef {{size: [number, number], territories: Record<string, Land>, continents: Record<string, Coast>, routes: Array<Route>, land_borders: Array<[string, string]>, captions: Array<Caption>, shelf: string, frontiers: string, backdrop: string, credit: string}} Artwork */
/** @typedef {{source: string, target: string, dice: number}} Assault */
/** @typedef {{findings: Array<Finding>, games: number, rounds: number | null, seats: number, share_done: number, warnings: Array<Problem>}} BalanceDisplay */
/** @typedef {{artwork: Artwork, continents: Record<string, Continent>, name?: string}} BoardDisplay */
/** @typedef {{axis_goal: number, canals: Record<string, [number, number]>, capitals: Array<string>, colors: Record<string, string>, expansion: boolean, neutral_fee: number, places: Record<string, PlaceDisplay>, scenery: string, size: [number, number], types: Array<string>, units: Record<string, any>, unlimited: Array<string>, usual_losses: Array<string>}} CampaignBoard */
/** @typedef {{by_human: boolean, fight: Record<string, any> | null, is_live: boolean, last_fight: Record<string, any> | null, log: Array<[number | null, string]>, me: number, number: number, position: CampaignPosition, reports: Array<TurnReport>, resigned: boolean, seconds: number, watched: boolean}} CampaignFrame */
/** @typedef {{can_share: boolean, link: string, own_link: string, qr: Array<string>, reach: string}} CampaignInvitation */
/** @typedef {{armies: Record<string, Array<[number, string, number]>>, arrows: Array<[string, string, boolean]>, battles: Array<PlannedBattle>, owner: Record<string, number | null>, phase: "combat" | "combat_move" | "noncombat_move" | "over" | "placement" | "purchase" | "research", power: number, powers: Array<PowerDisplay>, purchases: Record<string, number>, round: number, to_move: number | null, winner: string | null}} CampaignPosition */
/** @typedef {{airborne?: Array<string>, can_undo?: boolean, groups?: Record<string, Array<Group>>, most_complexes?: number, most_placed?: number | null, orders?: Array<GivenOrder>, prices?: Record<string, number>, research_price?: number, room?: Record<string, number>, sites?: Record<string, Record<string, number>>, transports?: Array<[number, string]>}} CampaignPrompt */
/** @typedef {{address: string | null, is_host: boolean, network: boolean}} CampaignRoom */
/** @typedef {{is_present: boolean, may_change: boolean, name: string, orders: StandingOrders | null, player: "bot" | "me" | "open" | "other"}} CampaignSeat */
/** @typedef {{abandoned?: boolean, board?: CampaignBoard, build?: string, failure?: Failure | null, frames?: Array<CampaignFrame>, invitation?: CampaignInvitation, is_busy?: boolean, is_final?: boolean, offer?: SavedGame | null, outage?: string | null, prompt?: CampaignPrompt | null, room?: CampaignRoom, seats?: Array<CampaignSeat>, tickets?: Array<TicketOffer>, type?: "update"}} CampaignTableUpdate */
/** @typedef {{text: string, at: [number, number]}} Caption */
/** @typedef {{territory: string | null, symbol: string}} Card */
/** @typedef {{armies: number, bonuses: Array<string>, cards: Array<Card>}} CardSet */
/** @typedef {{games: number, is_busy: boolean, levels: Record<string, number>, luck: number, margin: number, rated: number, rating: number, suggested: string, trend: Array<number | null>, wins: Record<string, Array<Wins>>}} CareerDisplay */
/** @typedef {{number: number, seat: number | null, name: string, text: string}} ChatMessage */
/** @typedef {{label: [number, number], lines: Array<string>, pill: [number, number], territories: Array<string>, rim: string}} Coast */
/** @typedef {{share: number, what: "bots" | "hints" | "rules"}} Compiling */
/** @typedef {{bonus: number, territories: Array<string>}} Continent */
/** @typedef {{artwork: Artwork, autosave_error: string, cards: Record<string, string>, continents: Record<string, Continent>, doubts: Array<Problem>, has_discs: boolean, is_saved: boolean, name: string, problems: Array<Problem>, redo: string | null, undo: string | null}} EditorDisplay */
/** @typedef {{detail: string, kind: string, title: string}} Failure */
/** @typedef {{edge: string, text: string}} Finding */
/** @typedef {{games: Array<ListedGame>, now: number, type: "games"}} GameList */
/** @typedef {{steps: Array<number>, units: string, way: string}} GivenOrder */
/** @typedef {{parts: Array<GoalPart>, text: string, title: string}} GoalDisplay */
/** @typedef {{have?: number, label: string, land?: Array<string>, need?: number}} GoalPart */
/** @typedef {{ids: Array<number>, kind: "cargo" | "gun" | "plane" | "ship" | "troops", note: string, orders: Array<"Fire" | "Move" | "Raid" | "Ship">, unit: string}} Group */
/** @typedef {{attacks: Array<[string, string]>, chances?: Array<number>, fortify: Array<[string, string, number]>, places: Array<[string, number]>, text: string}} Hint */
/** @typedef {{can_send: boolean, can_share: boolean, letters: Array<LetterDisplay>, link: string, own_link: string, qr: Array<string>, reach: string}} Invitation */
/** @typedef {{marker: [number, number], label: [number, number], lines: Array<string>, offshore: boolean, outline: string}} Land */
/** @typedef {{address: string, draft: string, link: string, problem: string | null, sent: boolean}} LetterDisplay */
/** @typedef {{deadline: number | null, invite: string, is_waiting: boolean, me: string | null, names: Array<string>, round: number | null, rules: Record<string, any>, stage: "lobby" | "over" | "playing", to_move: string | null}} ListedGame */
/** @typedef {{is_present: boolean, name: string, number: number, prediction: number | null, rolls: number, table: number | null, wins: number}} ListedStudent */
/** @typedef {{first: number, lines: Array<[number | null, string]>}} LogPart */
/** @typedef {{armies: number, percentile: number, rolls: number}} Luck */
/** @typedef {{continents: number, key: string, name: string, notes: Array<string>, one_way: number, territories: number, thumbnail: Thumbnail}} MapEntry */
/** @typedef {{key: string, name: string, time: number}} MapFile */
/** @typedef {{maps: Array<MapEntry>, present: string}} MapList */
/** @typedef {{names: Array<string>}} MapNames */
/** @typedef {{better: Hint, loss: number, played: Hint, reason: string, round: number, step: number}} Mistake */
/** @typedef {{rules: Record<string, any>, seats: number}} ModeChoice */
/** @typedef {{defaults: Record<string, any>, players?: Array<string | null>, presets: Array<Preset>, rules?: Record<string, any>}} ModeList */
/** @typedef {{chances: Array<number>, has_stand_in: boolean, round: number, step: number}} Moment */
/** @typedef {{armies?: number, cards?: Array<Card>, kind: "attack" | "claim" | "fortify" | "occupy" | "place" | "scatter" | "trade", phase: "attack" | "capital" | "claim" | "defend" | "deferred" | "fortify" | "hidden" | "occupy" | "over" | "reinforce" | "setup", roll?: Roll, seat: number, source: string | null, target: string | null}} Move */
/** @typedef {{armies: number | null, color: string | null, is_bot: boolean, is_present: boolean, name: string, territories: number | null}} OverviewSeat */
/** @typedef {{invite: string, names: Array<string>, number: number}} OwnTable */
/** @typedef {{key: string, two_way: boolean}} PickedMap */
/** @typedef {{at: [number, number], neighbors: Array<string>, path: string, value: number | null}} PlaceDisplay */
/** @typedef {{is_ready: boolean, key: number, kind: "battle" | "capture" | "raid", note: string, place: string}} PlannedBattle */
/** @typedef {{exact: number | null, rolls: number, wins: number}} Pooled */
/** @typedef {{armies: Record<string, number | null>, battle: Assault | null, capitals?: Record<string, number>, conquered: boolean, deck: number, frozen?: Array<string>, holders: Record<string, number | null>, neutral_reserve: number | null, next_set: number | null, owner: Record<string, number | null>, phase: "attack" | "capital" | "claim" | "defend" | "deferred" | "fortify" | "hidden" | "occupy" | "over" | "reinforce" | "setup", reserve: number | null, round: number, rules: Record<string, any>, seats: Array<Seat>, stalemate: boolean, to_move: number, turn: number, winner: number | null}} Position */
/** @typedef {{developments: Array<string>, has_capital: boolean, income: number, name: "Germany" | "Japan" | "UK" | "USA" | "USSR", team: string, treasury: number}} PowerDisplay */
/** @typedef {{rules: Record<string, any>, seats: Array<number>, sentence: string, title: string}} Preset */
/** @typedef {{can_share: boolean, guest_page: string, has_ended: boolean, link: string, maps: Record<string, Thumbnail>, network: boolean, outage: string | null, qr: Array<string>, reach: string, students: Array<ListedStudent>, tables: Array<TableOverview>}} PrivateDisplay */
/** @typedef {{text: string, territories: Array<string>}} Problem */
/** @typedef {{asks: "attack" | "capital" | "claim" | "defend" | "deferred" | "fortify" | "hidden" | "occupy" | "over" | "reinforce" | "setup" | null, can_undo: boolean, capitals?: Array<string>, chance?: number, income?: Array<[string, number]>, keep?: number, least?: number, most?: number, most_dice?: number, must_trade?: boolean, place?: Record<string, number>, reachable?: Array<string>, sets: Array<CardSet>, sources?: Record<string, Source>}} Prompt */
/** @typedef {{count: number, has_ended: boolean, has_failed: boolean, number: number, solved: Array<number>, task: string, verdict: VerdictDisplay | null}} PuzzleDisplay */
/** @typedef {{dice: [number, number], edits: string, is_rolling: boolean, number: number, title: string}} Question */
/** @typedef {{last_step: number, names: Array<string>, turn_steps: Array<number>}} ReplayOutline */
/** @typedef {{goal: GoalDisplay | null, log: LogPart, move: Move | null, position: Position, step: number}} ReplayStep */
/** @typedef {{compiling?: number, dice?: Array<number>, error?: string, is_busy?: true, mistakes?: Array<Mistake>, moments?: Array<Moment>, progress?: number | null}} Review */
/** @typedef {{allies?: Array<AlliedHand>, by_human: boolean, goal?: GoalDisplay, hand: Array<Card>, is_live: boolean, log: LogPart, luck: Array<Luck>, me: number, missions?: Array<string>, move: Move | null, number: number, position: Position, resigned: boolean, seconds: number, watched: boolean}} RiskFrame */
/** @typedef {{attack: Array<number>, attacker: number, beaten: number, conquered: boolean, defender: number | null, defense: Array<number>, lost: number, rolls: number, won: Array<boolean>}} Roll */
/** @typedef {{address: string | null, can_mail?: boolean, compiling: Compiling | null, deadline?: number | null, email?: string, games: number, guests_may_start: boolean, has_mail_failed?: boolean, has_record: boolean, host_is_silent: boolean, is_removed: boolean, is_starting?: boolean, me: number | null, my_name: string | null, network: boolean, now?: number, overdue: number | null, paused_at?: number | null, preset?: [string, string] | null, rules: Record<string, any>, seats: Array<RoomSeat>, seconds_to_defend: number | null, spectators: Array<string>, started: boolean, starts_at: number | null, timer?: 60 | 90 | 120 | 180 | 300 | "correspondence" | null, watchers: number}} RoomDisplay */
/** @typedef {{color: string | null, has_resigned: boolean, is_away: boolean, is_present: boolean, is_program: boolean, is_taken: boolean, name: string, style?: string | null, wants_rematch: boolean}} RoomSeat */
/** @typedef {{ends: [string, string], curves: Array<[[number, number], [number, number], [number, number]]>, one_way: boolean}} Route */
/** @typedef {{key: string, name: string, summary: string, time: number}} SavedGame */
/** @typedef {{eyes: number | null, outline: ReplayOutline, review: Review | null, seat: number, step: number, views: Array<string>}} SavedReplay */
/** @typedef {{next: number | null, players: Array<number>}} Screen */
/** @typedef {{armies: number | null, cards: number, income: number | null, is_out?: boolean, misses?: number, name: string, territories: number | null, unplaced: number | null}} Seat */
/** @typedef {{dice: number, most: number, reach?: string, targets: Record<string, number | null>}} Source */
/** @typedef {{losses: Array<string>, withdraw_cavalry: boolean, withdraw_submarines: boolean}} StandingOrders */
/** @typedef {{build: string, last: Record<string, any> | null, name: string | null, pooled: Pooled, prediction: number | null, question: Question, rolls: number, table: OwnTable | null, title: string, type: "update", wins: number}} StudentUpdate */
/** @typedef {{board: string, invite: string, is_overdue: boolean, number: number, owners: Array<number | null>, round: number, seats: Array<OverviewSeat>, teams: number | null, to_move: number | null, winners: Array<number>}} TableOverview */
/** @typedef {{abandoned: boolean, board?: BoardDisplay, board_file?: string, build?: string, can_review?: boolean, chances?: Array<number> | null, chat?: Array<ChatMessage>, compiling: Compiling | null, failure?: Failure | null, frames: Array<RiskFrame>, game?: number, has_moved?: boolean, invitation?: Invitation | null, is_busy?: boolean, is_final?: boolean, link?: string, offer?: SavedGame | null, outage?: string | null, prompt: Prompt | null, puzzle?: PuzzleDisplay, room?: RoomDisplay, screen?: Screen, styles?: Array<string | null>, tickets?: Array<TicketOffer>, type: "update"}} TableUpdate */
/** @typedef {{lands: Array<string>, routes: string, size: [number, number]}} Thumbnail */
/** @typedef {{has_banner: boolean, id: string, is_finished: boolean, made_at: number, starts_at: number | null}} TicketOffer */
/** @typedef {{detail: string, is_capture: boolean, place: string | null, seat: number, title: string}} TurnReport */
/** @typedef {{is_solved: boolean, loss: number, reason: string}} VerdictDisplay */
/** @typedef {{games: number, name: string, wins: number}} Wins */
/**
 * The fields of each request.
 * @typedef {object} Requests
 * @property {{territories: Array<string>}} AddContinent
 * @property {{at: [number, number]}} AddTerritory
 * @property {{at: number, targets: Array<number>}} Aim
 * @property {{}} AimBest
 * @property {{network: boolean}} AllowNetwork
 * @property {{}} AskBalance
 * @property {{place: string, losing?: Record<string, number> | null, aiming?: Array<number> | null, order?: any}} AskBattleOdds
 * @property {{}} AskCareer
 * @property {{at: number}} AskHint
 * @property {{}} AskOutline
 * @property {{}} AskProgress
 * @property {{pieces: Array<number>, order: "Fire" | "Move" | "Raid" | "Ship", transport?: number | null}} AskReach
 * @property {{seat: number}} AskReview
 * @property {{step: number, eyes?: number | null}} AskStep
 * @property {{}} BackToEditor
 * @property {{at: number, territory?: string | null}} Begin
 * @property {{}} Cancel
 * @property {{text: string}} Chat
 * @property {{mode: ModeChoice}} CheckMode
 * @property {{map: PickedMap}} ChooseMap
 * @property {{mode: ModeChoice, timer: 60 | 90 | 120 | 180 | 300 | "correspondence" | null}} ChooseMode
 * @property {{}} ClearTables
 * @property {{at: number, name: "advance" | "finish" | "launch" | "leave" | "roll" | "stay" | "suggest" | "undo"}} Command
 * @property {{seats: number, board: string, timer: number | null}} DealTables
 * @property {{what: string}} Dismiss
 * @property {{}} Download
 * @property {{side: "attack" | "defense", faces: Array<any>, weights: Array<any>}} EditDie
 * @property {{}} EndClass
 * @property {{}} Enlarge
 * @property {{name: string}} Enroll
 * @property {{territories: number}} GenerateMap
 * @property {{view: string}} Goodbye
 * @property {{answer: "fair" | "loaded"}} Guess
 * @property {{view: string, origin?: string | null, zone?: string | null, visitor?: string | null}} Hello
 * @property {{}} HidePuzzles
 * @property {{name?: string | null, color?: string | null}} Introduce
 * @property {{}} Invite
 * @property {{}} Leave
 * @property {{}} ListMapFiles
 * @property {{}} ListMaps
 * @property {{}} ListModes
 * @property {{}} ListSaves
 * @property {{key: string}} Load
 * @property {{origin: string}} Look
 * @property {{at: number, units: Record<string, number>}} Lose
 * @property {{name: string, to: [number, number]}} MoveTerritory
 * @property {{continent: string, to: [number, number]}} MoveTitle
 * @property {{discard?: boolean, map?: PickedMap | null, mode?: ModeChoice | null, players?: Array<string | null> | null}} NewGame
 * @property {{attack: number, defense: number}} NextQuestion
 * @property {{address: string | null}} Notify
 * @property {{source: string, target: string, keep: number, in_full?: boolean, dice?: number}} Odds
 * @property {{number: number}} OpenPuzzle
 * @property {{territories: Array<string>, continent: string | null}} Paint
 * @property {{}} Ping
 * @property {{at: number, action: any}} Play
 * @property {{}} PlayMap
 * @property {{serial: number}} Poll
 * @property {{question: number, percent: number}} Predict
 * @property {{losing?: Record<string, number> | null, aiming?: Array<number> | null}} Preview
 * @property {{at: number, to?: string | null}} PullOut
 * @property {{source: string}} Reach
 * @property {{}} Reclaim
 * @property {{}} RedoEdit
 * @property {{ticket: string}} Rejoin
 * @property {{}} Rematch
 * @property {{name: string}} RemoveContinent
 * @property {{student: number}} RemoveStudent
 * @property {{name: string}} RemoveTerritory
 * @property {{name: string, to: string}} RenameContinent
 * @property {{to: string}} RenameMap
 * @property {{name: string, to: string}} RenameTerritory
 * @property {{seat: number}} Replace
 * @property {{}} ResetDice
 * @property {{}} Resign
 * @property {{}} Restart
 * @property {{step: number, seat: number}} Retry
 * @property {{tally: string}} ReturnTo
 * @property {{times: number, is_mystery?: boolean}} RollDice
 * @property {{question: number, times: number}} RollInClass
 * @property {{name: string, overwrite?: boolean}} Save
 * @property {{name: string, overwrite?: boolean}} SaveMap
 * @property {{starts_at: number, addresses: string, name: string, network: boolean}} Schedule
 * @property {{units: Record<string, number>, source: string, target: string, next_door: boolean}} Send
 * @property {{}} SendLetters
 * @property {{continent: string, bonus: number}} SetBonus
 * @property {{source: string, target: string, way: "both" | "none" | "one"}} SetBorder
 * @property {{name: string, symbol: string}} SetCard
 * @property {{power: "Germany" | "Japan" | "UK" | "USA" | "USSR", player: "bot" | "me" | "open", name?: string}} SetSeat
 * @property {{power: "Germany" | "Japan" | "UK" | "USA" | "USSR", orders: StandingOrders | null}} SetStandingOrders
 * @property {{battle: Record<string, any>}} SetUp
 * @property {{seat?: number | null}} ShowPuzzles
 * @property {{seat: number}} Sit
 * @property {{}} Start
 * @property {{is_mystery?: boolean}} StartAgain
 * @property {{expansion: boolean, bots: Array<"Germany" | "Japan" | "UK" | "USA" | "USSR">}} StartCampaign
 * @property {{key: string}} StartFromFile
 * @property {{map: PickedMap | null}} StartFromMap
 * @property {{name: string, buffer?: ArrayBuffer}} StartFromPicture
 * @property {{}} StartRolling
 * @property {{}} SuggestBonuses
 * @property {{at: number, steps: Array<number>}} TakeBack
 * @property {{always: boolean}} TakeDefaults
 * @property {{seats: number}} TestBalance
 * @property {{seat: number}} Uncover
 * @property {{at: number}} Undo
 * @property {{}} UndoEdit
 * @property {{seat: number}} Unseat
 * @property {{name: string, buffer?: ArrayBuffer}} Upload
 * @property {{files: Array<[string, number]>, buffer?: ArrayBuffer, choose?: string | null}} UploadMap
 */

export {};
