// The entry point of Classroom: the teacher's three pages, for a projector.

/** @import { PrivateDisplay } from "./messages.js" */
/** @import { RenderContext } from "./types.js" */
/** @import { ClassDisplay } from "./classroom/pooled.js" */
import { createJoinPage } from "./classroom/joining.js";
import { createPooledPage } from "./classroom/pooled.js";
import { createTablesPage } from "./classroom/tables.js";
import { segments } from "./components/segments.js";
import { div, html, set, setText } from "./lib/dom.js";
import { count } from "./text/words.js";
import { createShell } from "./widget_shell.js";

const PAGES = [
  { value: "join", label: "Join", create: createJoinPage },
  { value: "roll", label: "Predict and roll", create: createPooledPage },
  { value: "tables", label: "Tables", create: createTablesPage },
];

/** @param {RenderContext} context */
function render(context) {
  const shell = createShell(context, "Class", draw);
  const tabs = segments("Pages", (view) => shell.change({ view }));
  const [title, say] = [html("span"), div("rw-say")];
  const outage = html("p", { class: "rw-class-outage", role: "status" });
  const pages = PAGES.map(({ value, create }) => ({ value, ...create(shell) }));
  /** @type {PrivateDisplay | null} */
  let known = null;

  /** @param {PrivateDisplay | null} display */
  function learn(display) {
    known = display ?? known;
    shell.drawing.request();
  }

  /** @param {ClassDisplay} shown */
  function draw(shown) {
    const view = shell.model.get("view");
    tabs.show(PAGES, view);
    setText(title, shown.title);
    setText(say, count(shown.students, "student", "students"));
    const trouble = known?.has_ended ? "Run the cell again to open it." : "Trying again…";
    setText(outage, known?.outage ? `${known.outage}. ${trouble}` : "");
    set(outage, { hidden: !known?.outage });
    for (const page of pages) {
      set(page.el, { hidden: page.value !== view, inert: known?.has_ended });
      if (page.value === view) page.show(shown, known);
    }
  }

  shell.root.classList.add("rw-class");
  const header = div("rw-header rw-tabs", div("rw-turn", title), tabs.el, say);
  shell.body.append(header, outage, ...pages.map((page) => page.el));
  shell.model.on("change:view", shell.dismiss);
  shell.model.on("msg:custom", (message) => message.type === "class" && learn(message));
  shell.query("Look", { origin: location.origin }).then(learn);
  shell.drawing.flush();
}

export default { render };
