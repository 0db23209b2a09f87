"""The still picture of each of the lab's pages."""

import math

import numpy as np

from ...drawing.report import percent
from ...drawing.sheet import DIM, FIGURE, TONES, Box, Sheet
from ...inputs import count
from ...table.messages import Json


def sheet_of(display: Json, prediction: int) -> Sheet:
    view, page = display["view"], display["page"]
    others = {"outcomes": _outcomes, "battle": _battle, "chain": _chain, "dice": _dice}
    sheet = _roll(page, prediction) if view == "roll" else others.get(view, _mystery)(page)
    if view in ("roll", "outcomes", "dice"):
        sheet.say(display["dice"], DIM)
    sheet.say(page.get("note", ""), DIM)
    return sheet


def _instead_of_a_figure(sheet: Sheet, words: str) -> None:
    sheet.text(((FIGURE.left + FIGURE.right) / 2, (FIGURE.top + FIGURE.bottom) / 2), words, 14, DIM)


def _roll(page: Json, prediction: int) -> Sheet:
    return run_sheet("Dice lab", page, [("You predicted", f"{prediction}%")])


def run_sheet(title: str, page: Json, facts: list[tuple[str, str]]) -> Sheet:
    sheet = Sheet(f"{title}: {page['title']}, {count(page['rolls'], 'roll', 'rolls')}")
    sheet.say("The attacker wins every pair")
    if not page["rolls"]:
        _instead_of_a_figure(sheet, "The dice have not been rolled.")
        sheet.facts(facts)
        return sheet
    sheet.bars(page["chart"], "Frequency. A line across a bar is the exact chance.")
    sheet.facts([*facts, ("So far", percent(page["seen"])), ("Exactly", percent(page["win"]))])
    tally = zip(page["chart"]["bars"], page["counts"], strict=True)
    sheet.facts((bar["label"], f"{times:,}") for bar, times in tally)
    return sheet


def _outcomes(page: Json) -> Sheet:
    sheet = Sheet(f"Dice lab: {page['title']}")
    if cells := page["cells"]:
        beaten = np.array([list(map(int, row)) for row in cells["rows"]])
        pairs = min(len(cells[side][0][0]) for side in ("attack", "defense"))
        widths, heights = ([ways for _, ways in cells[side]] for side in ("attack", "defense"))
        box = sheet.axes(FIGURE, "The attacker's dice", "The defender's dice")
        sheet.cells(box, beaten / pairs, widths, heights)
        sheet.say("A cell's area is its chance. In a blue one the attacker wins every pair.")
    else:
        _instead_of_a_figure(sheet, "There are too many outcomes to draw.")
    sheet.facts(
        (each["label"], f"{each['ways']} / {page['total']} = {percent(each['chance'])}")
        for each in page["results"]
    )
    return sheet


def _army_axes(sheet: Sheet, box: Box, across: range, up: range, suffix: str = "") -> Box:
    left, top, right, floor = room = sheet.axes(box, f"Attackers{suffix}", f"Defenders{suffix}")
    for place, armies in list(enumerate(across))[:: math.ceil(len(across) / 11)]:
        x = left + (place + 0.5) / len(across) * (right - left)
        sheet.text((x, floor + 14), str(armies), color=DIM)
    for place, armies in list(enumerate(up))[:: math.ceil(len(up) / 11)]:
        y = floor - (place + 0.5) / len(up) * (floor - top)
        sheet.text((left - 5, y), str(armies), color=DIM, anchor="rm")
    return room


def _battle(page: Json) -> Sheet:
    sheet, wins = Sheet(f"Dice lab: {page['title']}"), np.divide(page["per_mille"], 1000)
    armies, ones = range(1, len(wins) + 1), [1] * len(wins)
    sheet.bars(page["chart"], box=FIGURE._replace(right=300))
    sheet.cells(_army_axes(sheet, FIGURE._replace(left=316), armies, armies), wins, ones, ones)
    sheet.facts([("The chance to win", percent(page["win"])), *page["facts"]])
    sheet.say("The heat map has the chance to win each battle, from red for none to blue.", DIM)
    return sheet


def _chain(page: Json) -> Sheet:
    sheet, (across, up) = Sheet(f"Dice lab: {page['title']}"), (n + 1 for n in page["start"])
    left, top, right, floor = _army_axes(sheet, FIGURE, range(across), range(up), " left")
    width, height = (right - left) / across, (floor - top) / up
    for chance, ours, theirs, is_over in page["states"]:
        x, y = left + (ours + 0.5) * width, floor - (theirs + 0.5) * height
        radius = max(18 * math.sqrt(chance), 1.2)
        tone = "attack" if not theirs else "defense" if is_over else "even"
        sheet.dot((x, y), radius, TONES[tone])
        if min(width, height) > 24 and chance >= 0.005:
            sheet.text((x, y - radius - 3), f"{chance:.0%}")
    sheet.facts(page["facts"])
    sheet.say("A dot's area is the chance of that state.", DIM)
    return sheet


def _dice(page: Json) -> Sheet:
    sheet = Sheet(f"Dice lab: {page['title']}")
    sheet.bars(page["chart"], "Chance. A line across a bar is that with ordinary dice.")
    sheet.facts(page["roll"])
    sheet.say(page["battle"])
    sheet.facts(page["facts"])
    return sheet


def _mystery(page: Json) -> Sheet:
    sheet = Sheet(f"Dice lab: a mystery die, {count(page['rolls'], 'roll', 'rolls')}")
    if page["rolls"]:
        sheet.bars(page["chart"], "Frequency. A line across a bar is a fair die's chance.")
        sheet.facts(page["test"]["facts"])
    else:
        _instead_of_a_figure(sheet, "The die has not been rolled.")
    if answer := page["answer"]:
        verdict = "right" if answer["is_right"] else "wrong"
        sheet.say(f"Your verdict was {verdict}. {answer['text']}")
    return sheet
