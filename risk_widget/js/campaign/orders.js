// The orders that have been given in this phase, each of which can be taken back.

/** @import { CampaignState } from "./state.js" */
import { closeButton, html, redraw } from "../lib/dom.js";

/** @param {CampaignState} state */
export function createOrders(state) {
  const el = html("ol", { class: "rw-given", "aria-label": "Orders" });
  return {
    el,
    show() {
      const orders = (state.prompt?.can_undo && state.prompt.orders) || [];
      redraw(el, orders, () =>
        orders.map(({ way, units, steps }) =>
          html(
            "li",
            {},
            html("span", {}, way, html("small", {}, units)),
            closeButton(`Take back ${way}`, () => state.takeBack(steps)),
          ),
        ),
      );
    },
  };
}
