// What a map says about its territories: their continents and borders, and finding them by name.

/** @import { BoardDisplay } from "../messages.js" */

export const RIM_COLORS = 12; // in styles/theme.css

/**
 * @typedef {object} Entry
 * @property {string | null} continent
 * @property {string[]} twoWay
 * @property {string[]} onlyTo
 * @property {string[]} onlyFrom
 */

/** @param {BoardDisplay} board */
export function atlasOf({ artwork, continents }) {
  /** @type {Map<string, Entry>} */
  const entries = new Map();
  const entry = (/** @type {string} */ name) => /** @type {Entry} */ (entries.get(name));
  for (const name of Object.keys(artwork.territories))
    entries.set(name, { continent: null, twoWay: [], onlyTo: [], onlyFrom: [] });
  for (const [continent, { territories }] of Object.entries(continents))
    for (const name of territories) entry(name).continent = continent;
  const landBorders = artwork.land_borders.map((ends) => ({ ends, one_way: false }));
  for (const { ends, one_way: isOneWay } of [...landBorders, ...artwork.routes]) {
    const [from, to] = ends.map(entry);
    if (from.twoWay.includes(ends[1])) continue;
    (isOneWay ? from.onlyTo : from.twoWay).push(ends[1]);
    (isOneWay ? to.onlyFrom : to.twoWay).push(ends[0]);
  }
  return entry;
}

/** @typedef {ReturnType<typeof atlasOf>} Atlas */

/** @param {number} bonus */
export const signed = (bonus) => (bonus > 0 ? `+${bonus}` : bonus < 0 ? `−${-bonus}` : "0");

/** @param {Entry} entry */
export function oneWayInWords({ onlyTo, onlyFrom }) {
  return [
    ...(onlyTo.length ? [`One way to ${onlyTo.join(", ")}`] : []),
    ...(onlyFrom.length ? [`One way from ${onlyFrom.join(", ")}`] : []),
  ];
}

/** For a screen reader. @param {Entry} entry */
export function bordersInWords(entry) {
  const twoWay = entry.twoWay.length ? [`Borders ${entry.twoWay.join(", ")}`] : [];
  return `${[`In ${entry.continent ?? "no continent"}`, ...twoWay, ...oneWayInWords(entry)].join(". ")}.`;
}

// The letters that Unicode does not take apart into a plain one and an accent.
/** @type {Record<string, string>} */
const PLAIN = {
  ß: "ss",
  æ: "ae",
  œ: "oe",
  ø: "o",
  ł: "l",
  đ: "d",
  ð: "d",
  þ: "th",
  ı: "i",
  ħ: "h",
  ς: "σ",
};

/** @param {string} text */
function folded(text) {
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\p{M}'’ʻ.]/gu, "")
    .replace(/./gu, (letter) => PLAIN[letter] ?? letter)
    .replace(/[\s\p{P}]+/gu, " ")
    .trim();
}

/**
 * Those whose names hold every word typed, in any case and with any accents. The best come first.
 * @template {{name: string}} Place
 * @param {Place[]} places
 * @param {string} typed
 */
export function matching(places, typed) {
  const wanted = folded(typed);
  /** @param {string} name */
  function rank(name) {
    if (!wanted) return name.includes(typed.trim()) ? 0 : -1;
    const own = folded(name);
    const holdsAll = wanted.split(" ").every((word) => own.includes(word));
    return [own === wanted, own.startsWith(wanted), own.includes(` ${wanted}`), holdsAll].indexOf(
      true,
    );
  }
  return places
    .map((place) => ({ place, rank: rank(place.name) }))
    .filter((found) => found.rank >= 0)
    .sort(
      (a, b) => a.rank - b.rank || a.place.name.localeCompare(b.place.name, [], { numeric: true }),
    )
    .map((found) => found.place);
}
