// The entry point of DiceLab: a row of pages, each with settings beside its pictures.

/** @import { RenderContext } from "./types.js" */
import { segments } from "./components/segments.js";
import { createBattlePage } from "./dice_lab/battle.js";
import { createChainPage } from "./dice_lab/chain.js";
import { createDicePage } from "./dice_lab/editor.js";
import { createGridPage } from "./dice_lab/grid.js";
import { createMysteryPage } from "./dice_lab/mystery.js";
import { createRollPage } from "./dice_lab/rolling.js";
import { div, html, set, setText } from "./lib/dom.js";
import { createShell } from "./widget_shell.js";

const PAGES = [
  { value: "roll", label: "Roll", create: createRollPage },
  { value: "outcomes", label: "Outcomes", create: createGridPage },
  { value: "battle", label: "Battle", create: createBattlePage },
  { value: "chain", label: "Chain", create: createChainPage },
  { value: "dice", label: "Edit dice", create: createDicePage },
  { value: "mystery", label: "Mystery die", create: createMysteryPage },
];

/** @param {RenderContext} context */
function render(context) {
  const shell = createShell(context, "Dice lab", draw);
  const tabs = segments("Pages", (view) => shell.change({ view }));
  const say = div("rw-say");
  const title = div("rw-turn", "Dice lab");
  const pages = PAGES.map(({ value, create }) => {
    const page = create(shell);
    const settings = div("rw-settings", ...page.settings);
    return { ...page, value, el: div("rw-lab-page", settings, page.stage) };
  });
  const dice = html("p", { class: "rw-fine-print rw-footnote" });
  shell.body.append(
    div("rw-header rw-tabs", title, tabs.el, say),
    ...pages.map((page) => page.el),
    dice,
  );
  shell.model.on("change:view", shell.dismiss);
  shell.drawing.flush();

  /** @param {{view: string, page: any, dice: string}} shown */
  function draw(shown) {
    tabs.show(PAGES, shell.model.get("view"));
    set(shell.root, { "data-view": shown.view });
    for (const page of pages) {
      set(page.el, { hidden: page.value !== shown.view });
      if (page.value !== shown.view) continue;
      setText(say, page.instruction);
      page.show(shown.page);
    }
    setText(dice, shown.dice);
    set(dice, { hidden: !shown.dice || !["roll", "outcomes"].includes(shown.view) });
  }
}

export default { render };
