// What is on show at a campaign's table, and what the player has picked. It draws nothing.

/** @import { CampaignBoard, CampaignFrame, CampaignTableUpdate, Group, Requests } from "../messages.js" */
/** @import { Odds, Units } from "../battle_board/types.js" */
/** @import { Shell } from "../widget_shell.js" */
import { sum } from "../text/words.js";
import { newsOf } from "./news_of.js";

/** @typedef {Requests["AskReach"]["order"]} Order */

const ODDS_KEPT = 200;
const POINTING_TIME = 150; // milliseconds before the odds of an attack are previewed

/** A click on a place picks the first of these kinds that it has. */
const KINDS = ["troops", "ship", "plane", "cargo", "gun"];

export class CampaignState {
  /**
   * @param {Pick<Shell, "ask" | "query">} shell
   * @param {() => void} changed
   */
  constructor(shell, changed) {
    this.shell = shell;
    this.changed = changed;
    /** @type {CampaignTableUpdate} */
    this.latest = {};
    /** @type {CampaignBoard | undefined} */
    this.board = undefined;
    /** @type {CampaignFrame | undefined} */
    this.frame = undefined;
    /** The places whose units are listed. @type {string[]} */
    this.sources = [];
    /** The ids of the pieces that are to move. @type {Set<number>} */
    this.picked = new Set();
    /** @type {Order} */
    this.order = "Move";
    /** @type {number | null} */
    this.transport = null;
    /** By place, the picked pieces that can go there. @type {Record<string, number[]> | null} */
    this.reach = null;
    this.reaching = Promise.resolve();
    /** The units to buy or, while placing, to place next. @type {Units} */
    this.basket = {};
    /** By a battle's key. @type {Map<number, Odds | null>} */
    this.odds = new Map();
    /** The place whose battle is on the battle board. @type {string | null} */
    this.watched = null;
    /** How that battle has ended, which stays on show until the player leaves it. @type {any} */
    this.result = null;
    /** The last news that the player has closed. */
    this.closedNews = "";
    /** The odds if the picked units went to the place under the pointer. @type {[string, Odds] | null} */
    this.preview = null;
    /** @type {string | null} */
    this.pointed = null;
    /** The place that the player has asked about. @type {string | null} */
    this.inspected = null;
    this.isPlaying = false;
  }

  get position() {
    return /** @type {CampaignFrame} */ (this.frame).position;
  }

  get prompt() {
    return (!this.latest.outage && this.latest.prompt) || null;
  }

  /** The battle that is on the battle board, if one is. */
  get fight() {
    const fight = this.frame?.fight;
    return this.result ?? (fight && fight.territory === this.watched ? fight : null);
  }

  /** @param {string} power */
  plays(power) {
    const seat = this.position.powers.findIndex(({ name }) => name === power);
    return this.latest.seats?.[seat]?.player === "me";
  }

  /** @param {CampaignTableUpdate} update */
  receive(update) {
    const [before, frame] = [this.frame?.position, update.frames?.at(-1)];
    const stage = () => [this.position.round, this.position.power, this.position.phase].join();
    const [wasAt, offered] = [before && stage(), JSON.stringify(this.latest.prompt)];
    this.latest = update;
    this.board = update.board ?? this.board;
    this.frame = frame ?? this.frame;
    if (!this.frame) return;
    if (offered !== JSON.stringify(update.prompt) || wasAt !== stage()) {
      const isStillBuying = before?.phase === "research" && this.position.phase === "purchase";
      const isUndone = before?.phase === "combat_move" && before.power === this.position.power;
      const units = this.prompt?.sites ? this.position.purchases : isUndone && before.purchases;
      this.clear();
      if (!isStillBuying) this.basket = { ...units };
    }
    for (const each of update.frames ?? []) this.followFight(each);
    this.openOwnBattle();
    this.askForOdds();
  }

  /** @param {CampaignFrame} frame */
  followFight({ fight, last_fight: last }) {
    if (!this.watched || this.result || fight?.territory === this.watched) return;
    if (last?.territory === this.watched) this.result = last;
    else this.watched = null;
  }

  /** A battle opens for the one who has to choose in it. */
  openOwnBattle() {
    if (this.frame?.fight && this.prompt && !this.result) this.watched = this.frame.fight.territory;
  }

  /** @param {string | null} place */
  watch(place) {
    const hasEnded = Boolean(this.result);
    [this.watched, this.result] = [place, null];
    if (hasEnded) this.openOwnBattle();
    this.askForOdds();
    this.changed();
  }

  /** Bots' battles go by too quickly for their odds to be read. */
  askForOdds() {
    const isPersons = this.latest.seats?.[this.position.power]?.player !== "bot";
    if (this.odds.size > ODDS_KEPT) this.odds.clear();
    for (const { kind, key, place } of this.position.battles) {
      const isWanted = this.watched ? place === this.watched : isPersons;
      if (kind !== "battle" || !isWanted || this.odds.has(key)) continue;
      const asked = this.frame?.number;
      this.odds.set(key, null);
      this.shell.query("AskBattleOdds", { place }).then((odds) => {
        const isCurrent = this.position.battles.some((battle) => battle.key === key);
        if (odds && isCurrent) this.odds.set(key, odds);
        else this.odds.delete(key);
        if (!odds && asked !== this.frame?.number) this.askForOdds(); // it came too late
        this.changed();
      });
    }
  }

  /**
   * A second action is dropped while the first is on its way, since it answers an old position.
   * @param {() => Promise<boolean>} send
   */
  async once(send) {
    if (this.isPlaying || !this.prompt) return false;
    this.isPlaying = true;
    return send().finally(() => (this.isPlaying = false));
  }

  /** @type {(type: string, fields?: object) => Promise<boolean>} */
  play(type, fields = {}) {
    const at = this.frame?.number ?? 0;
    return this.once(() => this.shell.ask("Play", { at, action: { type, ...fields } }));
  }

  undo() {
    const at = this.frame?.number ?? 0;
    if (this.prompt?.can_undo) this.once(() => this.shell.ask("Undo", { at }));
  }

  /** @param {number[]} steps */
  takeBack(steps) {
    const at = this.frame?.number ?? 0;
    this.once(() => this.shell.ask("TakeBack", { at, steps }));
  }

  /** What the card over the map has to tell, until it is closed. */
  get news() {
    const news = this.frame && newsOf(this.frame, this.latest.seats ?? [], Boolean(this.prompt));
    return news && news.key !== this.closedNews ? news : null;
  }

  dismissNews() {
    this.closedNews = this.news?.key ?? this.closedNews;
    this.changed();
  }

  /** @param {string | null} place Under the pointer, or with the focus. */
  async point(place) {
    if (place === this.pointed) return;
    const picked = this.picked;
    const isStill = () => place === this.pointed && picked === this.picked;
    [this.pointed, this.preview] = [place, null];
    if (!place || !picked.size || this.position.phase !== "combat_move") return;
    this.changed();
    await Promise.all([this.reaching, new Promise((done) => setTimeout(done, POINTING_TIME))]);
    if (!isStill() || !this.targets.has(place)) return;
    const order = { type: this.order, ...this.orderFor(place) };
    const odds = await this.shell.query("AskBattleOdds", { place, order });
    if (isStill() && odds && !odds.trouble) this.preview = [place, odds];
    this.changed();
  }

  clear() {
    [this.sources, this.inspected, this.order, this.transport] = [[], null, "Move", null];
    this.pick([]);
  }

  /** @returns {Group[]} */
  get groups() {
    return this.sources.flatMap((place) => this.prompt?.groups?.[place] ?? []);
  }

  /** Those that suit all that is picked. @returns {Order[]} */
  get orders() {
    const picked = this.groups.filter(({ ids }) => ids.some((id) => this.picked.has(id)));
    return picked[0]?.orders.filter((order) => picked.every((g) => g.orders.includes(order))) ?? [];
  }

  /** @param {number[]} ids */
  pick(ids) {
    [this.picked, this.preview] = [new Set(ids), null];
    if (!this.orders.includes(this.order) && ids.length) this.order = this.orders[0] ?? "Move";
    const [picked, { order, transport }] = [this.picked, this];
    this.reach = ids.length ? null : {};
    this.changed();
    if (!ids.length) return;
    this.reaching = this.shell
      .query("AskReach", { pieces: ids, order, transport })
      .then((reach) => {
        if (picked === this.picked) this.reach = reach;
        this.changed();
      });
  }

  /** @type {(group: Group, number: number) => void} */
  pickOf({ ids }, number) {
    this.pick([...[...this.picked].filter((id) => !ids.includes(id)), ...ids.slice(0, number)]);
  }

  /** @type {(order: Order, transport?: number | null) => void} */
  chooseOrder(order, transport = null) {
    [this.order, this.transport] = [order, transport];
    this.pick([...this.picked]);
  }

  /** @type {(place: string, isAdded?: boolean) => void} */
  select(place, isAdded = false) {
    const groups = this.prompt?.groups?.[place] ?? [];
    const first = KINDS.find((kind) => groups.some((group) => group.kind === kind));
    const alike = groups.filter(({ kind }) => kind === first);
    const warships = alike.filter(({ unit }) => unit !== "transport");
    const isAttack = this.position.phase === "combat_move" && warships.length > 0;
    const ids = (isAttack ? warships : alike).flatMap((group) => group.ids);
    if (!isAdded) this.clear();
    this.dismissNews();
    this.sources = [...new Set([...this.sources, place])];
    this.pick([...new Set([...this.picked, ...ids])]);
  }

  /** The places that a click sends the picked units to, each with how many of them can go. */
  get targets() {
    const sites = Object.values(this.prompt?.sites ?? {}).flatMap(Object.keys);
    const placing = sites.map((place) => [place, sum(Object.values(this.placeable(place)))]);
    const moving = Object.entries(this.reach ?? {}).map(([place, ids]) => [place, ids.length]);
    const all = /** @type {[string, number][]} */ ([...placing, ...moving]);
    return new Map(all.filter(([place, number]) => number && !this.isOnlySource(place)));
  }

  /** @param {string} place */
  isOnlySource(place) {
    return this.sources.length === 1 && this.sources[0] === place;
  }

  /** As many of the basket's units as a place can take. @param {string} place */
  placeable(place) {
    /** @type {Units} */
    const units = {};
    let room = this.prompt?.room?.[place] ?? Infinity;
    for (const [unit, wanted] of Object.entries(this.basket)) {
      const most = Math.min(wanted, this.prompt?.sites?.[unit]?.[place] ?? 0);
      const needsRoom = !this.board?.unlimited.includes(unit);
      const number = needsRoom ? Math.min(most, room) : most;
      if (number) units[unit] = number;
      if (needsRoom) room -= number;
    }
    return units;
  }

  /** @type {(place: string, isAdded?: boolean) => Promise<unknown>} */
  async click(place, isAdded = false) {
    const canSelect = Boolean(this.prompt?.groups?.[place]);
    if (isAdded && canSelect) return this.select(place, true);
    if (this.isOnlySource(place)) return this.clear();
    const picked = this.picked;
    await this.reaching;
    if (picked !== this.picked) return;
    if (this.targets.has(place) || (this.picked.size && !canSelect)) return this.send(place);
    if (canSelect) return this.select(place);
    this.inspected = place === this.inspected ? null : place;
    this.changed();
  }

  /** To a place out of reach too, so that the rules can say why not. @param {string} target */
  send(target) {
    if (this.prompt?.sites)
      return this.play("Place", { units: this.placeable(target), place: target });
    return this.play(this.order, this.orderFor(target));
  }

  /** @param {string} target */
  orderFor(target) {
    const ship = this.order === "Ship" ? { transport: this.transport } : {};
    return { units: this.reach?.[target] ?? [...this.picked], source: null, target, ...ship };
  }
}
