// Another widget, which takes this one's place until the player goes back.

/** @import { Host, RenderContext } from "../types.js" */
import { button, focusIn, html, leaveFullScreen, setText } from "../lib/dom.js";
import { dropSecondClicks, keepKeysFromNotebook } from "../lib/root.js";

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
  const link = button(`‹ ${back}`, leave, { class: "rw-back", "data-enter": true });
  keepKeysFromNotebook(link);
  dropSecondClicks(link); // it may take the place of an inner widget's link
  /** @type {AbortController | null} */
  let showing = null;

  /** At once, since the kernel may be busy or gone. */
  function leave() {
    show(null);
    goBack();
  }

  /** @param {string | null} reference */
  async function show(reference) {
    const [hadFocus, wasShown] = [focusIn(el), el.contains(link)];
    showing?.abort();
    if (!reference) return wasShown && hadFocus && focusRoot(el);
    const [place, { signal: ended }] = [html("div"), (showing = new AbortController())];
    await leaveFullScreen(el);
    if (ended.aborted) return;
    el.append(link, place);
    ended.addEventListener("abort", () => [link, place].forEach((node) => node.remove()));
    try {
      const widget = await /** @type {Host} */ (host).getWidget(reference);
      await widget.render({ el: place, signal: ended });
      if (!hadFocus) return;
      focusRoot(place);
      link.scrollIntoView({ block: "nearest" });
    } catch {
      setText(place, unavailable);
    }
  }

  model.on(`change:${trait}`, () => show(model.get(trait)));
  signal.addEventListener("abort", () => showing?.abort());
  show(model.get(trait));
}
