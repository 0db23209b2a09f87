"""The map editor, as its page drives it."""

import json
import random
from pathlib import Path

import pytest
import shapely
from PIL import Image

import risk_widget as rw
from risk_widget.displays.map_editor import editor as editors
from risk_widget.displays.map_editor import testing
from risk_widget.drawing.artwork import mismatch
from risk_widget.engine.board import artwork_of
from risk_widget.maps.cartography import shape_of

from ..helpers import SLOPE, grid
from ..table.helpers import Page, eventually

OPEN_SEA = (70, 370)


class Editing(Page):
    def __init__(self, *arguments, **options):
        self.editor = self.table = rw.MapEditor(*arguments, **options)
        self.received = []
        self.editor.send = lambda content: self.received.append(json.loads(json.dumps(content)))

    def do(self, kind, **fields):
        answer = self.ask(kind, **fields)
        assert "error" not in answer, answer["error"]
        return answer["result"]

    @property
    def shown(self):
        return self.editor._shown

    @property
    def problems(self):
        return [problem["text"] for problem in self.shown["problems"]]

    def marker(self, name):
        return self.shown["artwork"]["territories"][name]["marker"]


def test_an_island_is_a_problem_until_it_has_a_border():
    page = Editing()
    page.do("AddTerritory", at=OPEN_SEA)
    page.do("RenameTerritory", name="Territory 43", to=" Atlantis\n")
    assert page.shown["problems"][0]["territories"] == ["Atlantis"]
    with pytest.raises(ValueError, match="no route joins Alaska and Atlantis"):
        page.editor.board  # noqa: B018
    page.do("SetBorder", source="Brazil", target="Atlantis", way="one")
    assert [doubt["text"] for doubt in page.shown["doubts"]] == [
        "With no way out: Atlantis",
        "In no continent: Atlantis",
        "With a one-way border: Brazil",
    ]
    page.do("SetBorder", source="atlantis", target="Brazil", way="both")
    page.do("AddContinent", territories=["Atlantis"])
    page.do("RenameContinent", name="Continent 7", to="The Deep")
    page.do("SetBonus", continent="The Deep", bonus=-1)
    page.do("SetCard", name="Atlantis", symbol="cavalry")
    board = page.editor.board
    assert (board.neighbors["Atlantis"], page.shown["doubts"]) == (("Brazil",), [])
    assert board.continents["The Deep"] == rw.Continent(-1, ("Atlantis",))
    assert rw.Card("Atlantis", "cavalry") in board.cards
    assert rw.play([rw.bots.Greedy()] * 3, board=board, seed=1).winner is not None


def test_an_edit_leaves_the_rest_of_the_drawing_where_it_was():
    page, before = Editing(), artwork_of(rw.WORLD)
    page.do("RenameTerritory", name="Alaska", to="Denali")
    after = artwork_of(page.editor.board)
    for name in rw.WORLD.territories[1:]:
        old, new = before.territories[name], after.territories[name]
        assert (old.marker, old.label, old.lines) == (new.marker, new.label, new.lines)
        assert (shape_of(old.outline) ^ shape_of(new.outline)).area < 0.01
    assert sorted(r.curves for r in after.routes) == sorted(r.curves for r in before.routes)
    assert [c.pill for c in after.continents.values()] == [
        c.pill for c in before.continents.values()
    ]
    assert any("Denali" in caption.text for caption in after.captions)


def test_a_divided_territory_shares_out_its_land_and_its_borders():
    page = Editing()
    x, y = page.marker("China")
    page.do("AddTerritory", at=(x - 30, y))
    board, west = page.editor.board, "Territory 43"
    assert west in board.continents["Asia"].territories
    assert {"China", "Afghanistan"} <= {*board.neighbors[west]}
    assert "Afghanistan" not in board.neighbors["China"]
    both = {*board.neighbors["China"], *board.neighbors[west]}
    assert both == {*rw.WORLD.neighbors["China"], "China", west}
    halves = [shape_of(artwork_of(board).territories[name].outline) for name in ("China", west)]
    whole = shape_of(artwork_of(rw.WORLD).territories["China"].outline)
    assert sum(half.area for half in halves) == pytest.approx(whole.area, rel=0.01)
    assert min(half.area for half in halves) > whole.area / 3


def test_land_parts_where_a_border_is_removed_and_meets_again():
    page = Editing()

    def gap():
        lands = artwork_of(page.editor.board).territories
        return shape_of(lands["Peru"].outline).distance(shape_of(lands["Brazil"].outline))

    page.do("SetBorder", source="Peru", target="Brazil", way="none")
    assert gap() > 1
    page.do("SetBorder", source="Peru", target="Brazil", way="both")
    assert (gap(), page.editor.board) == (0, rw.WORLD)


def test_a_move_takes_the_marker_or_the_land():
    page = Editing()
    x, y = page.marker("Brazil")
    page.do("MoveTerritory", name="Brazil", to=(x + 5, y - 5))
    page.do("MoveTerritory", name="Madagascar", to=OPEN_SEA)
    art = artwork_of(page.editor.board)
    assert art.territories["Brazil"].marker == pytest.approx((x + 5, y - 5))
    assert shapely.contains_xy(shape_of(art.territories["Madagascar"].outline), *OPEN_SEA)
    assert page.editor.board == rw.WORLD


@pytest.mark.parametrize(
    ("kind", "fields", "cause"),
    [
        ("RenameTerritory", {"name": "Peru", "to": "BRAZIL "}, "already a territory called"),
        ("RenameTerritory", {"name": "Peru", "to": " "}, "1 to 60 printable"),
        ("RemoveTerritory", {"name": "Persia"}, "no territory called 'Persia'"),
        ("SetBorder", {"source": "Peru", "target": "Peru", "way": "both"}, "two different"),
        ("SetBonus", {"continent": "Asia", "bonus": 5000}, "from -1,000 to 1,000"),
        (
            "MoveTerritory",
            {"name": "Peru", "to": artwork_of(rw.WORLD).territories["Ural"].marker},
            "Ural is there",
        ),
        ("UndoEdit", {}, "nothing to undo"),
        ("SaveMap", {"name": "../map"}, "Give the map a name"),
        ("StartFromPicture", {"name": "a.png", "buffers": [b"<svg/>"]}, "a.png is not a whole"),
    ],
)
def test_a_refused_edit_names_its_cause_and_changes_nothing(kind, fields, cause):
    page = Editing()
    before = page.shown
    assert cause in page.ask(kind, **fields)["error"]
    assert page.shown == before


def test_the_largest_map_takes_no_more_territories():
    assert "limit is 256" in Editing(grid(16, 16)).ask("AddTerritory", at=(20, 20))["error"]


def random_edit(draw, shown):
    names, (width, height) = list(shown["cards"]), shown["artwork"]["size"]
    at = draw.uniform(0, width), draw.uniform(0, height)
    if not names:
        return "AddTerritory", {"at": at}
    a, b, home = draw.choice(names), draw.choice(names), draw.choice([*shown["continents"], None])
    x, y = shown["artwork"]["territories"][a]["marker"]
    near = abs(x + draw.uniform(-40, 40)), abs(y + draw.uniform(-40, 40))
    return draw.choice(
        [
            ("AddTerritory", {"at": at}),
            ("AddTerritory", {"at": near}),
            ("MoveTerritory", {"name": a, "to": draw.choice([at, near])}),
            ("RenameTerritory", {"name": a, "to": f"<{draw.random():.3}>"}),
            ("RemoveTerritory", {"name": a}),
            ("SetBorder", {"source": a, "target": b, "way": draw.choice(["both", "one", "none"])}),
            ("Paint", {"territories": [a, b], "continent": home}),
            ("AddContinent", {"territories": [a]}),
            ("MoveTitle", {"continent": home or "", "to": at}),
            ("RemoveContinent", {"name": home or ""}) if draw.random() < 0.7 else ("Enlarge", {}),
        ]
    )


def edit_at_random(start, seed, edits):
    page, draw = Editing(start), random.Random(seed)
    if start is None:
        page.do("StartFromMap", map=None)
    states = [page.shown["artwork"]]
    for _ in range(edits):
        kind, fields = random_edit(draw, page.shown)
        steps = len(page.editor._editor._history.done)
        assert "Something went wrong" not in page.ask(kind, **fields).get("error", ""), (
            kind,
            fields,
        )
        draft = page.editor._editor.draft
        assert mismatch(draft.artwork, draft) is None
        for name, shape in draft.shapes.items():
            assert shape.dwithin(shapely.Point(draft.markers[name]), 1), (kind, name)
        if len(page.editor._editor._history.done) > steps:
            states.append(page.shown["artwork"])
    return page, states


@pytest.mark.parametrize("start", ["australasia", SLOPE, None], ids=["land", "discs", "blank"])
def test_any_edits_can_be_saved_opened_and_undone(start):
    page, states = edit_at_random(start, 1, 30)
    page.editor.save("draft.riskmap")
    again = Editing("draft.riskmap").shown
    assert all(again[part] == page.shown[part] for part in ("artwork", "continents", "problems"))
    for state in reversed(states[:-1]):
        page.do("UndoEdit")
        assert page.shown["artwork"] == state
    for _ in states[1:]:
        page.do("RedoEdit")
    assert page.shown["artwork"] == states[-1]


def test_a_map_is_drawn_over_a_picture_and_saved_with_it():
    Image.new("RGB", (400, 300), "tan").save("school.PNG")
    page = Editing(picture="school.PNG")
    assert page.problems == ["A board needs at least 3 territories, not 0"]
    for number in range(1, 4):
        page.do("AddTerritory", at=(200 * number, 300))
        page.ask("SetBorder", source="Territory 1", target=f"Territory {number}", way="both")
    assert page.do("SaveMap", name="School") == {"name": "School.riskmap", "saved": True}
    assert not page.do("SaveMap", name="School")["saved"]
    board = rw.load_map("School.riskmap")
    assert (board, artwork_of(board).size) == (page.editor.board, (1000, 750))
    assert artwork_of(board).backdrop == page.editor._backdrop != ""


def test_unsaved_work_outlives_its_editor(monkeypatch):
    monkeypatch.setattr(editors, "_AUTOSAVE_DELAY", 0)
    first, second = Editing(), Editing("europe")
    first.do("RemoveTerritory", name="Siam")
    (found,) = eventually(lambda: second.do("ListMapFiles"))
    second.do("StartFromFile", key=found["key"])
    assert second.problems == first.problems != []
    second.do("UndoEdit")
    assert second.editor.board == rw.maps.get("europe")
    first.editor.save(Path("kept.riskmap"))
    assert [file["name"] for file in second.do("ListMapFiles")] == ["kept.riskmap"]
    with pytest.raises(ValueError, match="not connected"):
        rw.load_map("kept.riskmap")


def test_the_balance_test_finds_a_continent_that_decides_the_game(monkeypatch):
    monkeypatch.setattr(testing, "GAMES", 400)
    monkeypatch.setattr(testing, "MOST_SECONDS", 1e9)
    page = Editing()
    page.do("SetBonus", continent="Australia", bonus=60)
    assert page.shown["doubts"][0]["text"].startswith("Australia's bonus of 60 is far above")
    page.do("TestBalance", seats=4)
    test = eventually(lambda: (shown := page.do("AskBalance"))["share_done"] == 1 and shown)
    assert test["games"] == 400
    assert list(rw.WORLD.continents["Australia"].territories) in [
        w["territories"] for w in test["warnings"]
    ]


def test_play_this_map_keeps_its_game_until_the_map_changes():
    page = Editing(SLOPE)
    page.do("PlayMap")
    table = page.editor._table
    table.wait()
    assert table.game.board == SLOPE
    page.do("BackToEditor")
    page.do("PlayMap")
    assert page.editor._table is table
    page.do("SetBonus", continent="Depths", bonus=1)
    page.do("PlayMap")
    page.editor._table.wait()
    assert page.editor._table.game.board.continents["Depths"].bonus == 1
    page.editor.close()
