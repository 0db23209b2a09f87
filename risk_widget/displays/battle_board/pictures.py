"""The still picture of each of the battle board's pages."""

from collections import Counter

from ...arms.combat.fire import SIDES
from ...arms.units import in_words
from ...drawing.artwork import Point, polylines
from ...drawing.report import percent
from ...drawing.seat_colors import COLOR_NAMES, SEAT_COLORS, Colors
from ...drawing.sheet import DIM, FIGURE, INK, LINE, Box, Sheet, width_of, wrapped
from ...table.messages import Json

_COLORS = dict(zip(COLOR_NAMES, SEAT_COLORS, strict=False))
_COLORS["gray"] = SEAT_COLORS[-1]._replace(land="#c4c7ca", marker="#555c63", ink="#ffffff")
_SEA, _NEUTRAL, _FIRE = "#d5e5ef", "#fbf8ef", "#d9480f"
_LOG_LINES = 7


def sheet_of(display: Json, artwork: Json) -> Sheet:
    page, colors = display["page"], {name: _COLORS[c] for name, c in display["colors"].items()}
    if display["view"] == "setup":
        return _setup(page)
    return _fight(page, colors) if display["view"] == "fight" else _map(page, colors, artwork)


def _setup(page: Json) -> Sheet:
    draft, odds = page["draft"], page["odds"]
    sheet = Sheet(f"Battle board: {odds.get('title', 'a battle that is being set up')}")
    ships = {"transport": len(draft["transports"]), "battleship": draft["battleships"]}
    forces = {
        "Attacker": draft["attacker"],
        "Next door": draft["remote_artillery"],
        "By sea": Counter(unit for cargo in draft["transports"] for unit in cargo) | Counter(ships),
        "Defender": draft["defender"] | {"aa_gun": int(draft["aa_gun"])},
    }
    for name, units in forces.items():
        if any(units.values()):
            sheet.say(f"{name}: {in_words(units)}")
    if "trouble" in odds:
        sheet.say(odds["trouble"], DIM)
    else:
        sheet.bars(odds["chart"])
        sheet.facts(odds["facts"])
    return sheet


def _chance(sheet: Sheet, title: str, odds: Json) -> None:
    if "trouble" not in odds:
        sheet.facts([(title, f"{percent(odds['captures'])} to capture")])


def _fight(page: Json, colors: dict[str, Colors]) -> Sheet:
    place = f" for {page['territory']}" if page["territory"] else ""
    sheet = Sheet(f"Battle board: round {page['round']} of the battle{place}")
    middle = (FIGURE.top + FIGURE.bottom) / 2
    at_sea = Counter[str]()
    for ship in page["transports"]:
        at_sea.update(ship["cargo"] if ship["state"] == "afloat" else {})
    elsewhere = (
        {"At sea": at_sea, "Retreated": page["retreated"]},
        {"Withdrawn": page["withdrawn"]},
    )
    for side, top, others in zip(SIDES, (FIGURE.top, middle), elsewhere, strict=True):
        army = page["sides"][side]
        sheet.line([(FIGURE.left, top), (FIGURE.right, top)], LINE)
        sheet.text((FIGURE.left, top + 20), army["name"], 14, anchor="ls")
        _stacks(sheet, army["stacks"], colors[army["name"]], top + 30)
        gone = {"Lost": army["lost"], **others}
        words = " ".join(f"{how}: {in_words(units)}." for how, units in gone.items() if units)
        for row, line in enumerate(wrapped(words.split(), 12, FIGURE.right - FIGURE.left)):
            sheet.text((FIGURE.left, top + 142 + 15 * row), line, 12, DIM, "ls")
    if page["verdict"]:
        sheet.say(f"{page['verdict']}.")
    else:
        _chance(sheet, "From here", page["odds"])
    for _, line in page["log"][-_LOG_LINES:]:
        sheet.say(line, DIM)
    return sheet


def _stacks(sheet: Sheet, stacks: list[Json], colors: Colors, top: float) -> None:
    left = FIGURE.left
    for stack in stacks:
        name = in_words({stack["unit"]: stack["number"]})
        note = f"hits on {stack['needs']} or less" if stack["needs"] else "not firing"
        note += ", next door" * (stack["post"] == "outside")
        note += f", {stack['marked']} hit" * bool(stack["marked"])
        width = max(width_of(name, 14), width_of(note, 11)) + 16
        if left + width > FIGURE.right:
            left, top = FIGURE.left, top + 48
        sheet.box(Box(left, top, left + width, top + 42), colors.marker, colors.ink)
        sheet.text((left + width / 2, top + 19), name, 14, colors.ink)
        sheet.text((left + width / 2, top + 34), note, 11, colors.ink)
        left += width + 6


def _map(page: Json, colors: dict[str, Colors], artwork: Json) -> Sheet:
    sheet, shapes = Sheet(f"Battle board: {page['power']}'s turn"), artwork["shapes"]
    across, down = FIGURE.right - FIGURE.left, FIGURE.bottom - FIGURE.top

    def spot(point: Point) -> Point:
        width, height = artwork["size"]
        return FIGURE.left + point[0] / width * across, FIGURE.top + point[1] / height * down

    for link in artwork["links"]:
        sheet.line([spot(end) for end in link], DIM)
    for name, shape in shapes.items():  # in the artwork's order, which has islands after seas
        place = page["places"][name]
        land = colors[place["owner"]].land if place["owner"] else _NEUTRAL
        for ring in polylines(shape["outline"]):
            sheet.shape([spot(point) for point in ring], _SEA if place["is_sea"] else land, INK)
    for source, target, is_fire in page["arrows"]:
        tail, tip = (complex(*spot(shapes[name]["at"])) for name in (source, target))
        _arrow(sheet, tail, tip, is_fire)
    for name, place in page["places"].items():
        _garrison(sheet, spot(shapes[name]["at"]), name, place["forces"], colors)
    sheet.say(page["briefing"])
    for name, odds in page["battles"]:
        _chance(sheet, name, odds)
    for line in page["log"][-_LOG_LINES:]:
        sheet.say(line, DIM)
    return sheet


def _arrow(sheet: Sheet, source: complex, target: complex, is_fire: bool) -> None:
    color = _FIRE if is_fire else INK
    along = (target - source) / (abs(target - source) or 1)
    aside = along * 12j * is_fire  # ships fire along the way that their cargo takes
    tail, tip = (source + (target - source) * part + aside for part in (0.3, 0.6))
    head = [tip + along * corner for corner in (10, 5j, -5j)]
    sheet.line([(end.real, end.imag) for end in (tail, tip)], color, 2.5)
    sheet.shape([(corner.real, corner.imag) for corner in head], color)


def _garrison(
    sheet: Sheet, at: Point, name: str, forces: list[tuple[str, Json]], colors: dict[str, Colors]
) -> None:
    lines = [
        (line, colors[power])
        for power, units in forces
        for line in wrapped(in_words(units).split(", "), 10, 112, ", ")
    ]
    x, y = at[0], at[1] + 4 - 6.5 * len(lines)
    sheet.text((x, y), name, 12)
    for line, color in lines:
        y, reach = y + 13, width_of(line, 10) / 2 + 3
        sheet.box(Box(x - reach, y - 9, x + reach, y + 4), color.marker)
        sheet.text((x, y + 1), line, 10, color.ink)
