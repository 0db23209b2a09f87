// Fighting a battle, step by step.

/** @import { Shell } from "../widget_shell.js" */
/** @import { Picking } from "./field.js" */
/** @import { Command } from "./parts.js" */
/** @import { FightPage, Odds, Shown, Side } from "./types.js" */
import { caption, factList } from "../components/charts.js";
import { div, focusIn, html, redraw, set, setText } from "../lib/dom.js";
import { count } from "../text/words.js";
import { drawOpening, drawSide } from "./field.js";
import { unitsInWords } from "./icons.js";
import { areAllowed, lossesWanted, withLoss } from "./losses.js";
import { STALLED, createCommands, createLines, drawChances, seatOf } from "./parts.js";

const SIDES = /** @type {const} */ (["attacker", "defender"]);
/** @type {Record<string, string>} */
const FIRE = {
  bombard: "The battleships fire once.",
  coastal: "The coastal guns fire. A 1 sinks a transport with its cargo.",
  flak: "The AA gun fires at each plane.",
  strike: "The submarines fire first, and those that they sink do not fire back.",
  attack: "The attackers fire.",
  defend: "The defenders fire, those that were hit too.",
};

/** @type {Record<string, string>} */
const ODDS_TITLES = { losses: "With these losses", aim: "With this aim" };

/** @param {Shown<FightPage>} shown */
function instruction({ page, is_automatic: isAutomatic, is_stalled: isStalled, waiting }) {
  if (isStalled) return STALLED;
  if (waiting) return waiting;
  if (page.step === "roll") return FIRE[page.stage];
  if (page.step === "over") return `${page.verdict}.`;
  if (isAutomatic) return page.step === "losses" ? "Taking the losses…" : "The bot is choosing…";
  if (page.step === "losses") return `${lossesWanted(page)} Click a stack to swap it in.`;
  if (page.step === "aim")
    return "Click the transports to aim the guns. No aim can change once a die is rolled.";
  if (page.step === "retreat") return "Fight another round, or retreat.";
  return page.is_at_sea ? "Submarines may withdraw." : "One cavalry may withdraw.";
}

/**
 * @param {Pick<Shell, "ask" | "query" | "drawing">} shell
 * @param {HTMLElement[]} extras Shown above the buttons.
 */
export function createFight(shell, ...extras) {
  const bands = SIDES.map(() => div("rw-band-of"));
  const sea = div("rw-opening");
  const [who, when] = [html("b"), html("span", { class: "rw-aside" })];
  const say = html("p", { class: "rw-instruction", role: "status" });
  const odds = div("rw-section");
  const [commands, log] = [createCommands(), createLines("Log")];
  /** @type {Shown<FightPage>} */
  let shown;
  /** The oldest pick first. @type {string[]} */
  let picks = [];
  /** @type {number[]} */
  let targets = [];
  let [question, thrown, previews] = ["", "", 0];

  /** @param {string} unit */
  function pick(unit) {
    picks = withLoss(picks, unit, shown);
    preview();
  }

  /** @returns {Picking} */
  const picking = () => ({
    losses: Object.fromEntries(
      [...new Set(picks)].map((unit) => [unit, picks.filter((each) => each === unit).length]),
    ),
    targets,
    pick,
    spare(unit) {
      picks.splice(picks.indexOf(unit), 1);
      preview();
    },
    aim(ship) {
      const other = targets.findIndex((target) => target !== ship);
      if (targets.length >= shown.page.guns) targets.splice(Math.max(other, 0), 1);
      targets.push(ship);
      preview();
    },
  });

  /** Shows a changed pick, and then its odds. */
  async function preview() {
    const [asked, about, isAiming] = [++previews, question, shown.page.step === "aim"];
    shell.drawing.request();
    set(odds, { "aria-busy": "true" });
    if (!isAiming && !areAllowed(picks, shown)) return;
    const answer = await shell.query(
      "Preview",
      isAiming ? { aiming: targets } : { losing: picking().losses },
    );
    if (asked === previews && about === question && answer) drawOdds(answer);
  }

  /** @param {Odds | null} now */
  function drawOdds(now) {
    const title = (!shown.is_automatic && ODDS_TITLES[shown.page.step]) || "From here";
    set(odds, { "aria-busy": false });
    redraw(odds, [now, title], () =>
      now
        ? [
            ...drawChances(title, now),
            factList((now.facts ?? []).filter(([name]) => !name.startsWith("…")).slice(0, 4)),
            caption(now.trouble ? "" : "If both sides go on by their usual loss orders."),
          ]
        : [],
    );
  }

  /** @returns {Command[]} */
  function commandsNow() {
    const { step, to_roll: dice, places, territory } = shown.page;
    /** @type {(type: "Command" | "Lose" | "Aim" | "PullOut", fields: object) => () => void} */
    const ask = (type, fields) => () => shell.ask(type, { at: shown.number, ...fields });
    const command = (/** @type {string} */ name) => ask("Command", { name });
    if (shown.waiting) return [{ label: "Back to the map", run: command("leave"), slot: "end" }];
    if (step === "over")
      return [
        {
          label: territory ? (shown.onward ?? "Back to the map") : "Back to the set-up",
          run: command("leave"),
        },
      ];
    const finish = {
      label: shown.finish ?? "Let the bot finish",
      run: command("finish"),
      slot: "end",
    };
    if (shown.is_automatic)
      return [{ label: "Go on", run: command("advance"), slot: "other" }, finish];
    if (step === "roll")
      return [
        {
          label: shown.finish ? "Roll" : `Roll ${count(dice, "die", "dice")}`,
          run: command("roll"),
        },
        finish,
      ];
    if (step === "aim") return [{ label: "Fix the aim", run: ask("Aim", { targets }) }, finish];
    if (step === "losses") {
      const { losses } = picking();
      const disabled = !areAllowed(picks, shown);
      const label = `Lose ${Object.keys(losses).length > 2 ? `these ${picks.length}` : unitsInWords(losses, shown.units)}`;
      return [{ label, run: ask("Lose", { units: losses }), disabled }, finish];
    }
    const verb = step === "withdraw" ? "Withdraw" : "Retreat";
    const isLong = step === "withdraw" && (places?.length ?? 0) > 2;
    const exits = (places ?? [null]).map((to) => ({
      label: to ? `${isLong ? "To" : `${verb} to`} ${to}` : verb,
      run: ask("PullOut", { to }),
    }));
    return [
      { label: step === "withdraw" ? "Stay" : "Fight on", run: command("stay") },
      ...exits,
      finish,
    ];
  }

  function draw() {
    const { page, is_automatic: isAutomatic } = shown;
    const hadFocus = focusIn(el);
    const key = hadFocus?.getAttribute("data-key");
    const isAsked = (/** @type {string} */ step) => page.step === step && !isAutomatic;
    SIDES.forEach((side, index) => {
      const choosing = isAsked("losses") && page.side === side ? picking() : null;
      const shows = [page.sides, page.volleys, page.withdrawn, page.retreated, choosing];
      redraw(bands[index], shows, () => drawSide(shown, side, choosing));
      set(bands[index], { "data-acting": page.side === side });
    });
    const aiming = isAsked("aim") ? picking() : null;
    redraw(sea, [page.transports, page.targets, page.volleys, page.aa_gun, aiming], () =>
      drawOpening(shown, aiming),
    );
    set(sea, { hidden: !sea.children.length, "data-sea": page.transports.length > 0 });
    commands.show(commandsNow());
    const again = [...el.querySelectorAll("button")].find(
      (node) => key && node.dataset.key === key,
    );
    if (key && !hadFocus?.isConnected) (again ?? commands.el.querySelector("button"))?.focus();
  }

  const actions = div("rw-section", div("rw-headline", who, when), say, ...extras, commands.el);
  const footer = div("rw-panels", actions, odds, log.el);
  const field = div("rw-bands", bands[0], sea, bands[1]);
  const el = div("rw-fight", field, footer);
  return {
    el,
    focus: commands.focus,
    /** @param {Shown<FightPage>} now */
    show(now) {
      shown = now;
      const { page } = now;
      const nameOf = (/** @type {Side} */ side) => page.sides[side].name;
      if (question !== (question = JSON.stringify([{ ...page, odds: null }, now.is_automatic]))) {
        // The dearest of the usual losses is the first to give way to a pick.
        const usual = Object.entries(page.usual_losses).sort(
          ([a], [b]) => now.units[b].cost - now.units[a].cost,
        );
        picks = usual.flatMap(([unit, number]) => Array(number).fill(unit));
        targets = [...page.targets];
        previews = 0;
      }
      if (!previews) drawOdds(page.odds);
      draw();
      if (thrown !== (thrown = JSON.stringify(page.volleys))) {
        const fresh = `.rw-shots[data-stage="${page.volleys.at(-1)?.stage}"]`;
        el.querySelectorAll(fresh).forEach((dice) => set(dice, { "data-fresh": true }));
      }
      setText(who, page.side ? nameOf(page.side) : "The battle is over");
      const isOpening = ["bombard", "coastal", "flak"].includes(page.stage);
      setText(when, isOpening ? "Opening fire" : `Round ${page.round}`);
      setText(say, instruction(now));
      log.show(page.log.map(([side, text]) => [side && seatOf(now, nameOf(side)), text]));
      return page.territory ? `The battle for ${page.territory}` : "Each unit rolls one die.";
    },
  };
}
