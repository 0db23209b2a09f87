// The teacher's overview of the tables, each as a spectator would see it.

/** @import { PrivateDisplay, TableOverview, Thumbnail } from "../messages.js" */
/** @import { Shell } from "../widget_shell.js" */
/** @import { ClassDisplay } from "./pooled.js" */
import { seatLabel } from "../components/badges.js";
import { caption } from "../components/charts.js";
import { colorsOf, paint } from "../components/colors.js";
import { button, div, html, redraw, set, setText, svg } from "../lib/dom.js";
import { capitalized, count, listed } from "../text/words.js";

const SEATS = [2, 3, 4, 5, 6, 7, 8];
const TIMERS = [60, 90, 120, 180, 300];

/** @type {(name: string, options: [value: string | number, text: string][], first?: number) => HTMLSelectElement} */
function select(name, options, first = 0) {
  const choices = options.map(([value, text], index) =>
    html("option", { value, selected: index === first }, text),
  );
  return html("select", { "aria-label": name }, ...choices);
}

/** @param {TableOverview} table */
function standing({ winners, to_move: mover, seats, round, is_overdue: isOverdue }) {
  if (winners.length) return `${listed(winners.map((seat) => seats[seat].name))} won`;
  if (mover === null) return "The game has ended";
  return isOverdue ? `Waiting for ${seats[mover].name}` : `Round ${round}`;
}

/** @type {(table: TableOverview, map: Thumbnail) => Element[]} */
function drawTable(table, { size, lands }) {
  const paths = lands.map((d, land) => svg("path", { d, "data-seat": table.owners[land] }));
  const rows = table.seats.map(({ name, territories, armies, ...seat }, number) =>
    html(
      "tr",
      {
        "aria-current": number === table.to_move && "true",
        "data-gone": !seat.is_present && !seat.is_bot,
        "data-out": territories === 0,
        title: seat.is_bot ? "A bot plays this seat" : seat.is_present ? null : "Not connected",
      },
      html("th", { scope: "row" }, seatLabel(number, name)),
      html("td", { title: "Territories" }, String(territories ?? "?")),
      html("td", { title: "Armies" }, String(armies ?? "?")),
    ),
  );
  return [
    svg("svg", { viewBox: `0 0 ${size.join(" ")}`, "aria-hidden": "true" }, ...paths),
    html("table", {}, html("tbody", {}, ...rows)),
  ];
}

/** A table's link stays in place while its game changes, so that a click on it is not lost. */
function createCard() {
  const link = html("a", { target: "_blank", rel: "noreferrer", title: "Watch this game" });
  const [state, body] = [html("span", { class: "rw-aside" }), html("div")];
  const el = html("li", {}, div("rw-headline", link, state), body);
  return {
    el,
    /** @type {(table: TableOverview, known: PrivateDisplay) => void} */
    show(table, known) {
      const colors = table.seats.map((seat) => seat.color);
      paint(el, colorsOf(table.teams ?? undefined, colors));
      setText(link, `Table ${table.number}`);
      set(link, { href: `${known.guest_page}#${table.invite}` });
      setText(state, standing(table));
      set(state, { "data-late": table.is_overdue });
      redraw(body, table, () => drawTable(table, known.maps[table.board]));
    },
  };
}

/** @param {Shell} shell */
export function createTablesPage(shell) {
  const seats = select(
    "Seats",
    SEATS.map((n) => [n, `Tables of ${n}`]),
    SEATS.indexOf(4),
  );
  const timer = select("Timer", [["", "No timer"], ...TIMERS.map(timerChoice)]);
  const board = select("Map", []);
  const wanted = () => ({ seats: +seats.value, board: board.value, timer: +timer.value || null });
  const deal = button("", () => shell.ask("DealTables", wanted()), { "data-slot": "main" });
  const loss = "The phones leave their games and come back to the class.";
  const clear = button(
    "Clear the tables",
    () => shell.confirm("Clear the tables", loss, () => shell.ask("ClearTables")),
    { "data-slot": "end" },
  );
  const empty = html("p", { class: "rw-empty" }, "Dealing takes each student's phone to a game.");
  const list = html("ol", { class: "rw-class-tables" });
  const key = caption(
    "The figures are territories and armies. A name in italics is not connected.",
  );
  /** @type {ReturnType<typeof createCard>[]} */
  const cards = [];
  return {
    el: div(
      "rw-class-overview",
      div("rw-class-options", seats, board, timer, deal, clear),
      empty,
      list,
      key,
    ),
    /** @type {(shown: ClassDisplay, known: PrivateDisplay | null) => void} */
    show({ maps }, known) {
      redraw(board, maps, () =>
        maps.map((value) => html("option", { value }, value.split("-").map(capitalized).join(" "))),
      );
      const tables = known?.tables ?? [];
      const waiting = known?.students.filter((student) => student.table === null).length ?? 0;
      setText(deal, waiting ? `Deal ${count(waiting, "student", "students")}` : "Deal");
      set(deal, { disabled: !waiting });
      for (const node of [clear, key]) set(node, { hidden: !tables.length });
      set(empty, { hidden: tables.length > 0 });
      cards.splice(tables.length).forEach((card) => card.el.remove());
      tables.forEach((table, index) => {
        if (!cards[index]) list.append((cards[index] = createCard()).el);
        if (known) cards[index].show(table, known);
      });
    },
  };
}

/** @type {(seconds: number) => [number, string]} */
function timerChoice(seconds) {
  return [seconds, `${seconds} s a turn`];
}
