// Another widget, which takes this one's place until the player goes back.

/** @import { Host, RenderContext } from "../types.js" */
import { button, html, leaveFullScreen, setText } from "../lib/dom.js";

/** @param {HTMLElement} host */
function focusRoot(host) {
  const root = /** @type {HTMLElement | null} */ (host.querySelector(".rw-root:not([hidden])"));
  root?.focus({ preventScroll: true });
}

/**
 * @param {RenderContext} context
 * @param {object} other
 * @param {string} other.trait It names the widget for as long as that is on show.
 * @param {string} other.back The label of the way back.
 * @param {() => void} other.goBack
 * @param {string} other.unavailable For a front end that cannot show one widget in another.
 */
export function showInPlace({ model, el, host, signal }, { trait, back, goBack, unavailable }) {
  const link = button(`‹ ${back}`, goBack, { class: "rw-back" });
  /** @type {AbortController | null} */
  let showing = null;

  async function follow() {
    const [reference, hadFocus] = [model.get(trait), el.matches(":focus-within")];
    showing?.abort();
    if (!reference) return hadFocus && focusRoot(el);
    const [place, { signal: ended }] = [html("div"), (showing = new AbortController())];
    leaveFullScreen(el);
    el.append(link, place);
    ended.addEventListener("abort", () => [link, place].forEach((node) => node.remove()));
    try {
      const widget = await /** @type {Host} */ (host).getWidget(reference);
      await widget.render({ el: place, signal: ended });
      if (hadFocus) focusRoot(place);
    } catch {
      setText(place, unavailable);
    }
  }

  model.on(`change:${trait}`, follow);
  signal.addEventListener("abort", () => showing?.abort());
  follow();
}
