// A guest's page for a campaign: the same table, over a socket in place of a kernel.

import campaign from "../campaign.js";
import { html } from "../lib/dom.js";
import { plainModel } from "../lib/model.js";
import { openSocket } from "../transport/socket.js";

/**
 * @param {HTMLElement} main
 * @param {{invite: string, key: string}} seat
 * @param {(build: string) => void} followUpgrade
 */
export function joinCampaign(main, seat, followUpgrade) {
  const ownLink = `${location.href.split("#")[0]}#campaign.${seat.invite}.${seat.key}`;
  let isShown = false;
  const send = openSocket(
    () => ({ ...seat, type: "JoinCampaign" }),
    (message) => {
      if (message.build) followUpgrade(message.build);
      if (message.type === "update")
        document.title = `${message.prompt ? "Your move · " : ""}Axis & Allies`;
      if (isShown) emit("msg:custom", message);
      else if (message.board) {
        isShown = true;
        main.replaceChildren();
        campaign.render({ model, el: main, signal: new AbortController().signal });
      } else if (message.outage)
        main.replaceChildren(html("p", { role: "status" }, message.outage));
    },
  );
  const { model, emit } = plainModel({ _guest: true, _own_link: ownLink }, send);
}
