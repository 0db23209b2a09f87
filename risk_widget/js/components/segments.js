// A row of choices, on native radio buttons so that keys and screen readers work as usual.

import { html, redraw, set, uniqueId } from "../lib/dom.js";
import { capitalized } from "../text/words.js";

/** @typedef {{value: string | number | boolean, label: string, disabled?: boolean}} Choice */

/**
 * @param {string} label
 * @param {(value: any) => void} onChoose
 */
export function segments(label, onChoose) {
  const el = html("div", { class: "rw-segments", role: "radiogroup", "aria-label": label });
  const name = uniqueId();

  /** @param {Choice} choice */
  function segment(choice) {
    const input = html("input", { type: "radio", name });
    input.addEventListener("change", () => onChoose(choice.value));
    return html("label", {}, input, html("span", {}, choice.label));
  }

  return {
    el,
    /**
     * @param {Choice[]} choices
     * @param {unknown} chosen
     */
    show(choices, chosen) {
      const labels = choices.map((choice) => [choice.value, choice.label]);
      redraw(el, labels, () => choices.map(segment));
      el.querySelectorAll("input").forEach((input, index) => {
        input.checked = choices[index].value === chosen;
        set(input, { disabled: choices[index].disabled });
      });
    },
  };
}

/**
 * Choices that are labelled by their own values.
 * @param {(string | number)[]} values
 */
export function plainChoices(...values) {
  return values.map((value) => ({
    value,
    label: capitalized(String(value)),
  }));
}
