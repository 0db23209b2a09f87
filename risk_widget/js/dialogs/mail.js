// Asking the server for an email whenever it is your turn.

/** @import { Dialog } from "../components/dialog.js" */
/** @import { TableState } from "../state/table.js" */
import { errorLine, labeled } from "../components/dialog.js";
import { button, html } from "../lib/dom.js";

const ABOUT =
  "You get one email each time that your turn comes, with a link to your seat and a link that stops them. The other players do not see your address.";
const NO_MAIL =
  "This game sends no email. That takes a server which has been set up for mail, and a game without a short timer.";

/**
 * @param {Dialog} dialog
 * @param {TableState} state
 */
export function openMail(dialog, state) {
  const { room, connection } = state;
  const title = "Email me my turns";
  if (!room?.can_mail) return dialog.open({ title, body: [html("p", {}, NO_MAIL)] });
  const attributes = { type: "text", inputmode: "email", autocomplete: "email", maxlength: 320 };
  const [field, error] = [html("input", { ...attributes, value: room.email }), errorLine()];
  const ask = (/** @type {string | null} */ address) =>
    connection.request("Notify", { address }).then(() => {
      dialog.close();
      state.showFeedback(address ? "You will get an email at each turn." : "No more emails.");
    }, error.show);
  field.addEventListener("keydown", ({ key }) => key === "Enter" && ask(field.value));
  if (room.has_mail_failed)
    error.show(new Error("The last email to this address could not be sent."));
  dialog.open({
    title,
    body: [labeled("Your email address", field), html("small", {}, ABOUT), error.el],
    buttons: [
      room.email ? button("Stop the emails", () => ask(null)) : button("Cancel", dialog.close),
      button("Email me", () => ask(field.value), { "data-slot": "main" }),
    ],
  });
}
