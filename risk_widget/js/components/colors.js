// Which color each seat has. styles/theme.css has the colors themselves.

export const COLORS = ["blue", "red", "yellow", "green", "purple", "white", "orange", "pink"];
// By the number of teams: each team's kindred colors.
/** @type {Record<number, string[][]>} */
const FAMILIES = {
  2: [
    ["blue", "teal", "purple", "green"],
    ["red", "orange", "yellow", "pink"],
  ],
  3: [
    ["blue", "purple"],
    ["red", "orange"],
    ["green", "lime"],
  ],
  4: [
    ["blue", "purple"],
    ["red", "pink"],
    ["green", "lime"],
    ["yellow", "orange"],
  ],
};
const PARTS = ["land", "mark", "key", "die", "ink", "edge", "bar"];

/**
 * In teams, the colors go by team and not by choice.
 * @param {number | undefined} teams
 * @param {(string | null)[]} chosen By seat.
 */
export function colorsOf(teams, chosen = COLORS) {
  if (!teams) return chosen;
  return chosen.map((_, seat) => FAMILIES[teams][seat % teams][Math.floor(seat / teams)] ?? null);
}

/**
 * @param {HTMLElement} root
 * @param {(string | null)[]} colors By seat. A seat without one is gray.
 */
export function paint(root, colors = COLORS) {
  if (root.dataset.colors === colors.join()) return;
  root.dataset.colors = colors.join();
  colors.forEach((color, seat) => {
    for (const part of PARTS)
      root.style.setProperty(`--${part}-${seat}`, `var(--${color ?? "gray"}-${part})`);
  });
}
