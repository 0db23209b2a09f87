// What the player has chosen on the page and not yet sent: territories, amounts and cards.

/** @import { Card, CardSet, Prompt, RiskFrame } from "../messages.js" */

const cardKey = (/** @type {Card} */ card) => JSON.stringify(card.territory);
const setKey = (/** @type {Card[]} */ cards) => cards.map(cardKey).sort().join();

export class Choices {
  /** @type {string | null} */
  from = null;
  /** @type {string | null} */
  to = null;
  /** The most dice wanted. Fewer are rolled when there are too few armies. */
  diceWanted = 3;
  defenseDice = 3;
  keep = 1;
  /** Each target's chance when more than one army is kept, once the kernel has given them. @type {Record<string, number> | null} */
  keepChances = null;
  /** How many armies move in or fortify. */
  amount = 1;
  /** How many armies a click places. */
  batch = 1;
  /** Places in the hand. @type {number[]} */
  cards = [];
  /** @type {string | null} */
  bonus = null;
  /** @type {Prompt | null} */
  prompt = null;
  /** @type {Card[]} */
  #hand = [];

  /**
   * Carries over the choices that still make sense after a move.
   * @param {Prompt} prompt
   * @param {RiskFrame} frame
   */
  carryOver(prompt, { position, move, hand, me }) {
    // The attack goes on once the defender has chosen dice.
    if (position.phase === "defend" && position.turn === me) return;
    const before = this.prompt?.asks;
    this.prompt = prompt;
    this.keepChances = null;
    if (prompt.asks !== before) this.batch = 1;
    if (prompt.asks !== before || setKey(hand) !== setKey(this.#hand)) this.#pickBestSet(hand);
    if (position.battle && prompt.asks) {
      [this.from, this.to] = [position.battle.source, position.battle.target];
      this.amount = prompt.most ?? 1;
    } else if (prompt.asks === "attack" && (move?.kind === "occupy" || move?.roll?.conquered)) {
      this.select(
        [move.target, move.source].find((name) => name && prompt.sources?.[name]) ?? null,
      );
    } else if (prompt.asks !== before || !this.source || move?.kind === "fortify")
      this.select(null);
    else if (this.to && !(this.to in this.source.targets)) this.to = null;
    // Down to the armies that were to be kept: one more press must not risk them.
    if (prompt.asks === "attack" && this.keep > (this.source?.most ?? 1))
      [this.to, this.keep] = [null, 1];
    if (prompt.asks === "reinforce") [this.diceWanted, this.defenseDice] = [3, 3];
  }

  /** @param {Card[]} hand */
  #pickBestSet(hand) {
    [this.#hand, this.cards, this.bonus] = [hand, [], null];
    for (const card of this.prompt?.sets[0]?.cards ?? []) {
      const isUnpicked = (/** @type {Card} */ held, /** @type {number} */ index) =>
        cardKey(held) === cardKey(card) && !this.cards.includes(index);
      this.cards.push(hand.findIndex(isUnpicked));
    }
  }

  /** The kernel's account of the chosen source. */
  get source() {
    return this.from === null ? undefined : this.prompt?.sources?.[this.from];
  }

  /** The defense dice, of those that can be rolled. */
  get defense() {
    return Math.min(this.defenseDice, this.prompt?.most_dice ?? 2);
  }

  get dice() {
    return Math.min(this.diceWanted, this.source?.dice ?? 3);
  }

  /**
   * The source's targets, each with the chance that a blitz takes it, if that is known.
   * @returns {Record<string, number | null>}
   */
  get targets() {
    const targets = Object.assign(Object.create(null), this.source?.targets);
    if (this.keep > 1) for (const name in targets) targets[name] = this.keepChances?.[name] ?? null;
    return targets;
  }

  get chance() {
    return this.to === null ? null : (this.targets[this.to] ?? null);
  }

  /** @returns {CardSet | undefined} The chosen cards, if they are a set. */
  get cardSet() {
    const key = setKey(this.cards.map((index) => this.#hand[index]));
    return this.prompt?.sets.find((found) => setKey(found.cards) === key);
  }

  get bonusTerritory() {
    const bonuses = this.cardSet?.bonuses ?? [];
    return bonuses.find((name) => name === this.bonus) ?? bonuses[0] ?? null;
  }

  /**
   * @param {string | null} from
   * @param {string | null} [to]
   */
  select(from, to = null) {
    if (from !== this.from) [this.keep, this.keepChances] = [1, null];
    [this.from, this.to] = [from, to];
    this.amount = this.source?.most ?? 1;
  }

  /**
   * A click while attacking or fortifying. Returns whether it meant anything.
   * @param {string} name
   */
  pick(name) {
    const sources = this.prompt?.sources ?? {};
    if (name === this.from) this.select(null);
    else if (this.source && name in this.source.targets) this.select(this.from, name);
    else if (name in sources) this.select(name);
    else {
      // A target on its own is taken from its strongest source.
      const able = Object.keys(sources).filter((source) => name in sources[source].targets);
      if (!able.length || this.prompt?.asks !== "attack") return false;
      this.select(able.sort((a, b) => sources[b].most - sources[a].most)[0], name);
    }
    return true;
  }

  /** Takes back the target, or else the source. */
  back() {
    if (this.prompt?.sources) this.select(this.to ? this.from : null);
  }

  /** @param {number} index */
  toggleCard(index) {
    const others = this.cards.filter((picked) => picked !== index);
    this.cards = others.length < this.cards.length ? others : [...others, index].slice(-3);
  }
}
