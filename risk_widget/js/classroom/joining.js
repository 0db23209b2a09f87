// The teacher's first page: the link, large enough to scan from a seat, and who has come.

/** @import { ListedStudent, PrivateDisplay } from "../messages.js" */
/** @import { Shell } from "../widget_shell.js" */
import { button, checkbox, closeButton, div, html, redraw, set, setText } from "../lib/dom.js";
import { copyButton, qrCode } from "../lobby/invitation.js";

/** @param {Shell} shell */
export function createJoinPage(shell) {
  const [code, reach] = [div("rw-qr"), html("p", { class: "rw-reach" })];
  const link = html("input", { type: "text", readonly: true, "aria-label": "Class link" });
  link.addEventListener("focus", () => link.select());
  const share = checkbox("Open to my local network", "rw-check", (network) =>
    shell.ask("AllowNetwork", { network }).then(shell.drawing.request),
  );
  const loss = "The link closes, and the predictions and rolls are dropped.";
  const end = () => shell.confirm("End the class", loss, () => shell.ask("EndClass"));
  const names = html("ol", { class: "rw-students", "aria-label": "Students" });
  const nobody = html("p", { class: "rw-fine-print" }, "Students appear here as they join.");
  const entry = div(
    "rw-entry",
    link,
    copyButton("Copy link", () => link.value),
  );
  const options = div(
    "rw-class-options",
    share.el,
    button("End the class", end, { "data-slot": "end" }),
  );

  /** @param {ListedStudent} student */
  const chip = ({ number, name, is_present: isPresent, table }) =>
    html(
      "li",
      { "data-gone": !isPresent && !table, title: isPresent || table ? null : "Not connected" },
      html("bdi", {}, name),
      closeButton(`Remove ${name}`, () => shell.ask("RemoveStudent", { student: number })),
    );

  return {
    el: div("rw-class-join", code, div("rw-section", entry, reach, options, nobody, names)),
    /** @type {(shown: unknown, known: PrivateDisplay | null) => void} */
    show(_, known) {
      if (!known) return;
      if (link.value !== known.link) link.value = known.link;
      redraw(code, known.link, () => [qrCode(known.qr)]);
      setText(reach, known.reach);
      set(share.el, { hidden: !known.can_share });
      share.input.checked = known.network;
      set(nobody, { hidden: known.students.length > 0 });
      const listed = known.students.map((each) => [each.name, each.is_present, each.table]);
      redraw(names, listed, () => known.students.map(chip));
    },
  };
}
