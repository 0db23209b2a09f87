// Light and dark, on a page that has no notebook to take its theme from.

export function followSystemTheme() {
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const follow = () => document.body.classList.toggle("rw-dark", dark.matches);
  dark.addEventListener("change", follow);
  follow();
}
