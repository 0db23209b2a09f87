// The deck face down and the player's cards face up.

/** @import { Artwork, Card, Position } from "../messages.js" */
import { boundsOf, mainlandOf } from "../board/outline.js";
import { button, div, html, redraw, set, setRichText, setText, svg } from "../lib/dom.js";
import { isEliminated } from "../text/seats.js";

/** @type {Record<string, string>} */
export const SYMBOLS = {
  infantry:
    "M-2.3-10h4.2l.4 3.4h1.2v.9H2a2.3 2.3 0 1 1-4.4 0zM-3.6-1.6h6.4l.6 5.6H2.3L2.1 9h1.2v1H.4L-.2 5-.8 10h-2.8V9h.7l.1-5h-1.4zM4.3-9.5h.7l.4 5V10H4V-4z",
  cavalry:
    "M-6 10V8h1C-5 4-1 2-.8-1.5-2.5-.5-4-.8-5 1L-7 .8-8-1.3-4-6.5-2.5-7.5-2.3-10-.3-8C6-7.5 7 0 6.2 8h1v2z",
  artillery: "M-7-1.5 9-7.5l1 2.6L-5.3 2.8A2.3 2.3 0 0 1-7-1.5zM-3 4l-8 4.5.6 1.5L-2 6z",
};
const WHEEL = "M-4.7 4.5a4.7 4.7 0 1 0 9.4 0a4.7 4.7 0 1 0-9.4 0M0 0v9M-4 2.2l8 4.6M4 2.2l-8 4.6";
const STAR = "M0-11 2.2-2.2 11 0 2.2 2.2 0 11-2.2 2.2-11 0-2.2-2.2z";

/** @param {string} name */
function drawSymbol(name) {
  const wheel = name === "artillery" ? [svg("path", { class: "rw-wheel", d: WHEEL })] : [];
  return svg("svg", { viewBox: "-11 -11 22 22" }, svg("path", { d: SYMBOLS[name] }), ...wheel);
}

/** A wild has them all. @param {Card} card */
export function drawSymbols({ territory, symbol }) {
  return (territory ? [symbol] : Object.keys(SYMBOLS)).map(drawSymbol);
}

/**
 * @param {Card} card
 * @param {Artwork} artwork
 * @param {() => void} onPick
 */
function drawCard({ territory, symbol }, artwork, onPick) {
  const outline = territory && mainlandOf(artwork.territories[territory].outline);
  const { x, y, width, height } = outline
    ? boundsOf(outline)
    : { x: 0, y: 0, width: 26, height: 26 };
  const viewBox = `${x - width / 2} ${y - height / 2} ${width} ${height}`;
  const title = territory ? `${territory}, ${symbol}` : "Wild";
  const name = territory?.replace("United States", "U.S.") ?? "Wild";
  const face = [
    svg(
      "svg",
      { class: "rw-card-land", viewBox },
      svg("path", { d: outline ?? STAR, "fill-rule": "evenodd" }),
    ),
    html("span", { class: "rw-card-name", lang: "en" }, name),
    html("span", { class: "rw-card-symbols" }, ...drawSymbols({ territory, symbol })),
  ];
  return button(face, onPick, { class: "rw-card", "aria-label": `Card: ${title}`, title });
}

/** @param {(index: number) => void} onPick */
export function createCards(onPick) {
  const left = html("b");
  const star = svg("svg", { viewBox: "-11 -11 22 22" }, svg("path", { d: STAR }));
  const deck = html("div", { class: "rw-deck", role: "img" }, star, left);
  const hand = html("div", { class: "rw-hand", role: "group", "aria-label": "Your cards" });
  const footnote = div("rw-note");
  const title = div("rw-heading", "Your cards");
  return {
    el: div("rw-cards", div("rw-heading", "Deck"), title, deck, hand, footnote),
    /**
     * @param {object} shown
     * @param {Card[]} shown.cards
     * @param {number[] | null} shown.picked Null when there is no trade to choose cards for.
     * @param {string[]} shown.note
     * @param {boolean} shown.watched
     * @param {number} shown.me
     * @param {Position} position
     * @param {Artwork} artwork
     */
    show({ cards, picked, note, watched, me }, position, artwork) {
      setText(left, String(position.deck));
      set(deck, { "aria-label": `Deck: ${position.deck} cards` });
      set(hand, { "data-rows": cards.length > 6 ? 3 : cards.length > 3 && 2 });
      const hasEarned = position.conquered && position.turn === me;
      let whenEmpty = hasEarned
        ? "You draw a card when this turn ends."
        : "Conquer a territory in your turn to earn a card.";
      if (position.winner !== null || isEliminated(position, me)) whenEmpty = "No cards";
      if (watched) whenEmpty = "The players keep their cards hidden.";
      if (position.rules.cards === "none") whenEmpty = "This game has no cards.";
      setText(title, watched ? "Cards" : "Your cards");
      const outlines = cards.map(
        ({ territory: name }) => name && artwork.territories[name].outline,
      );
      redraw(hand, cards.length ? [cards, outlines] : whenEmpty, () =>
        cards.length
          ? cards.map((card, index) => drawCard(card, artwork, () => onPick(index)))
          : [html("p", {}, whenEmpty)],
      );
      hand.querySelectorAll("button").forEach((node, index) => {
        const { territory } = cards[index];
        set(node, {
          "aria-pressed": picked && String(picked.includes(index)),
          "aria-disabled": !picked && "true",
          "data-owned": territory !== null && position.owner[territory] === me,
          "data-wild": territory === null,
        });
      });
      setRichText(footnote, note);
    },
  };
}
