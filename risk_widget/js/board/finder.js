// Finding a territory or a continent by name. Until something is typed, it lists the continents.

/** @import { BoardDisplay, Position } from "../messages.js" */
/** @import { Atlas } from "./atlas.js" */
import { badge } from "../components/badges.js";
import { button, html, icon, set, uniqueId } from "../lib/dom.js";
import { isNotebookKey } from "../lib/root.js";
import { count } from "../text/words.js";
import { RIM_COLORS, matching, signed } from "./atlas.js";

/** @typedef {{name: string, isContinent: boolean}} Place */

const LENS = "M2.5 7a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0M10.3 10.3 14 14";

/**
 * @param {BoardDisplay} board
 * @param {Atlas} atlas
 * @param {object} on
 * @param {(place: Place | null, byKey?: boolean) => void} on.preview
 * @param {(place: Place) => void} on.choose
 * @param {(isOpen: boolean) => void} on.toggle
 */
export function createFinder({ artwork, continents }, atlas, on) {
  const id = uniqueId();
  const regions = Object.keys(artwork.continents).map((name) => ({ name, isContinent: true }));
  const lands = Object.keys(artwork.territories).map((name) => ({ name, isContinent: false }));
  const input = html("input", {
    type: "text",
    role: "combobox",
    placeholder: "Territory or continent",
    "aria-label": "Territory or continent",
    "aria-controls": id,
    "aria-expanded": "true",
    "aria-autocomplete": "list",
    autocomplete: "off",
    spellcheck: "false",
  });
  const list = html("div", { id, role: "listbox", "aria-label": "Places", tabindex: -1 });
  const nothing = html("p", { role: "status" });
  const el = html("div", { class: "rw-finder", hidden: true }, input, list, nothing);
  const opener = button(
    [icon(LENS), html("span", {}, "Find")],
    () => (el.hidden ? open() : close()),
    {
      class: "rw-map-tool rw-find",
      "aria-label": "Find on the map",
      "aria-expanded": "false",
      title: "Find a territory or a continent (F)",
    },
  );
  /** @type {Place[]} */
  let found = [];
  let active = -1;
  /** @type {Position | null} */
  let position = null;
  /** What had the focus. @type {Element | null} */
  let cameFrom = null;

  /** @type {(place: Place, index: number) => HTMLElement} */
  function drawOption(place, index) {
    const { name, isContinent } = place;
    const option = html("div", { role: "option", id: `${id}-${index}` });
    if (isContinent) {
      const [{ bonus, territories }, pill] = [continents[name], html("b")];
      pill.append(signed(bonus));
      pill.style.setProperty("--rim", `var(--rim-${regions.indexOf(place) % RIM_COLORS})`);
      const size = count(territories.length, "territory", "territories");
      option.append(pill, html("span", {}, name), html("small", {}, size));
    } else {
      const seat = position?.owner[name] ?? null;
      const owner = seat === null ? [] : [badge(seat)];
      option.append(
        ...owner,
        html("span", {}, name),
        html("small", {}, atlas(name).continent ?? ""),
      );
    }
    // Not pointerenter, which also comes when the keys scroll the list under a resting pointer.
    option.addEventListener("pointermove", () => index === active || activate(index, false));
    option.addEventListener("click", () => choose(place));
    return option;
  }

  /** @type {(index: number, byKey: boolean) => void} */
  function activate(index, byKey) {
    active = index;
    [...list.children].forEach((node, at) => set(node, { "aria-selected": String(at === index) }));
    const option = list.children[index];
    set(input, { "aria-activedescendant": option?.id });
    if (byKey) option?.scrollIntoView({ block: "nearest" });
    on.preview(found[index] ?? null, byKey);
  }

  function search() {
    const typed = input.value.trim();
    found = typed || !regions.length ? matching([...lands, ...regions], typed) : regions;
    list.replaceChildren(...found.map(drawOption));
    list.scrollTop = 0;
    nothing.textContent = found.length ? "" : "Nothing on this map has that name.";
    activate(typed && found.length ? 0 : -1, false);
  }

  function open() {
    cameFrom = /** @type {Document | ShadowRoot} */ (el.getRootNode()).activeElement;
    [el.hidden, input.value] = [false, ""];
    set(opener, { "aria-expanded": "true" });
    on.toggle(true);
    search();
    input.focus({ preventScroll: true });
  }

  function hide() {
    if (el.hidden) return;
    el.hidden = true;
    set(opener, { "aria-expanded": "false" });
    on.toggle(false);
    on.preview(null);
  }

  /** The focus must not fall to the notebook. */
  function close() {
    const isOurs = cameFrom instanceof HTMLElement && el.closest(".rw-root")?.contains(cameFrom);
    if (isOurs) /** @type {HTMLElement} */ (cameFrom).focus({ preventScroll: true });
    if (!isOurs || input.matches(":focus")) opener.focus({ preventScroll: true });
    hide();
  }

  /** @param {Place} place */
  function choose(place) {
    close();
    on.choose(place);
  }

  input.addEventListener("input", search);
  input.addEventListener("keydown", (event) => {
    if (isNotebookKey(event)) return;
    event.stopPropagation();
    const { key, isComposing } = event;
    if (isComposing) return;
    if (key === "Escape") close();
    else if (key === "Enter" && found[active]) choose(found[active]);
    else if (key === "ArrowDown" && found.length) activate((active + 1) % found.length, true);
    else if (key === "ArrowUp" && found.length)
      activate((active > 0 ? active : found.length) - 1, true);
    else return;
    event.preventDefault();
  });
  input.addEventListener("blur", hide);
  // A press would take the focus from the input, and so close the list before its click.
  for (const node of [list, nothing, opener])
    node.addEventListener("mousedown", (event) => el.hidden || event.preventDefault());

  return {
    el,
    opener,
    open,
    /** @param {Position} now */
    show: (now) => void (position = now),
  };
}
