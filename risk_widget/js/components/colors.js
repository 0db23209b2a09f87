// Which color each seat has. styles/theme.css has the colors themselves.

export const COLORS = ["blue", "red", "yellow", "green", "purple", "white"];
const PARTS = ["land", "mark", "key", "die", "ink", "edge", "bar"];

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
