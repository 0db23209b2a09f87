"""The text of Domination's and Conquest's maps: what is read, mended and refused."""

from pathlib import Path

import pytest

import risk_widget as rw
from risk_widget.engine.board import artwork_of
from risk_widget.maps.formats import read_with_oddities

from .samples import CONQUEST, DOMINATION, NEIGHBORS

both_formats = pytest.mark.parametrize("text", [DOMINATION, CONQUEST], ids=["dom", "conquest"])


def read(text, cards=None, **options):
    files = {"shores.map": text.encode(), **({"shores.cards": cards.encode()} if cards else {})}
    return read_with_oddities(files, **options)


def changed(text, *pairs):
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return text


@both_formats
def test_a_map_has_its_borders_continents_and_credit(text):
    board, oddities = read(text)
    assert board.neighbors == NEIGHBORS
    assert list(board.continents.items()) == [
        ("West Bank", rw.Continent(2, ("Old Mill", "Ferry"))),
        ("East Bank", rw.Continent(1, ("Market", "Isle"))),
    ]
    assert board.name == ("Two Shores" if text is DOMINATION else "shores")
    assert artwork_of(board).credit == "Map by A. Person"
    assert oddities == []


@both_formats
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize("end", ["\n", " \t\r\n\r\n; a remark\r\n", "\r"])
def test_encodings_line_ends_and_remarks_change_nothing(text, encoding, end):
    written = text.replace("Ferry", "Fähre").replace("\n", end)
    board, _ = read_with_oddities({"shores.TXT": written.encode(encoding)})
    assert board.neighbors["Fähre"] == ("Old Mill", "Market")


def test_headers_keys_and_references_match_in_any_case():
    loose = changed(
        CONQUEST,
        *("[Territories]", " [TERRITORIES] ", "author=", "Author = "),
        *("East Bank,Ferry,Isle", " east bank , ferry,,ISLE,Isle,"),
    )
    board, oddities = read(loose)
    assert (board, oddities) == read(CONQUEST)
    assert artwork_of(board).credit == "Map by A. Person"


def test_a_map_section_does_not_make_a_map_conquests():
    assert read("[Map]\nwrap=no\n" + DOMINATION)[0].neighbors == NEIGHBORS


def test_an_exact_name_wins_over_one_in_another_case():
    board, _ = read(changed(CONQUEST, "Isle", "FERRY"))
    assert board.neighbors["Market"] == ("Ferry", "FERRY 2")


def test_names_and_bonuses_are_kept_as_written():
    text = changed(CONQUEST, "Isle", '<b>"A_&"', "Ferry", "7", "East Bank=1", "a=b=-3")
    board, _ = read(changed(text, "East Bank", "a=b", "West Bank=2", "West Bank=0"))
    assert board.territories == ("Old Mill", "7", "Market", '<b>"A_&"')
    assert {name: each.bonus for name, each in board.continents.items()} == {
        "West Bank": 0,
        "a=b": -3,
    }


def test_coordinates_place_the_territories_and_may_be_missing_or_all_the_same():
    swapped = changed(DOMINATION, "Mill 1 50", "Mill 1 280", "Isle 2 280", "Isle 2 50")
    lands = artwork_of(read(swapped)[0]).territories
    across = sorted(lands, key=lambda name: lands[name].marker[0])
    assert across == ["Isle", "Ferry", "Market", "Old Mill"]
    for point in "", " 0 0":
        text = DOMINATION
        for x in 50, 113, 176, 280:
            text = changed(text, f" {x} 60", point)
        assert len({land.marker for land in artwork_of(read(text)[0]).territories.values()}) == 4


@pytest.mark.parametrize(
    ("text", "change", "told"),
    [
        (DOMINATION, ("4 3\n", "4 3 4\n"), "border with itself of Isle"),
        (
            DOMINATION,
            ("4 3\n", "4 3 9\n8 1\n"),
            "2 unknown neighbors: '9' (line 19), '8' (line 20)",
        ),
        (DOMINATION, ("[countries]", "Void 9\n[countries]"), "continent without territories: Void"),
        (CONQUEST, ("Bank,Market", "Bank,Market,Atlantis"), "'Atlantis' (line 11)"),
    ],
)
def test_what_cannot_count_is_dropped_with_a_warning(text, change, told):
    board, [oddity] = read(changed(text, *change))
    assert board == read(text)[0]
    assert told in oddity


def test_repeated_and_long_names_are_told_apart():
    text = changed(DOMINATION, "Old_Mill", "Ferry", "Market", "Ferry_2", "Isle", "i" * 70)
    board, [oddity] = read(text)
    assert board.territories == ("Ferry", "Ferry 3", "Ferry 2", "i" * 60)
    assert "2 territory names" in oddity


def test_one_way_borders_are_kept_and_counted_at_the_callers_line():
    Path("shores.map").write_text(changed(DOMINATION, "4 3\n", "", "1 2\n", "1 2 3\n"))
    with pytest.warns(UserWarning) as told:
        board = rw.load_map("shores.map")
    assert (board.neighbors["Isle"], board.neighbors["Market"]) == ((), ("Ferry", "Isle"))
    assert "2 one-way borders" in str(told[0].message)
    assert "no way out of Isle" in str(told[1].message)
    assert [each.filename for each in told] == [__file__] * 2

    board.save("shores.riskmap")
    for path in "shores.map", "shores.riskmap":
        both = rw.load_map(path, two_way=True)
        assert both.neighbors["Market"] == ("Old Mill", "Ferry", "Isle")
        assert both.neighbors["Isle"] == ("Market",)
        assert not any(route.one_way for route in artwork_of(both).routes)


@pytest.mark.parametrize(
    ("text", "change", "cause"),
    [
        (DOMINATION, ("Bank 2", "Bank two"), "line 8: the bonus must be a whole number, not 'two'"),
        (DOMINATION, ("Bank 2", "Bank 2000"), "line 8: a bonus must be from"),
        (DOMINATION, (" 2 yellow", ""), "line 8: a continent needs a name and a bonus"),
        (DOMINATION, ("Isle 2", "Isle 3"), "line 14: there is no continent 3"),
        (DOMINATION, ("Isle 2", "Isle 0"), "line 14: there is no continent 0"),
        (DOMINATION, ("280 60", "280"), "line 14: a territory needs"),
        (DOMINATION, ("280 60", "nan 60"), "line 14: a coordinate must be a number"),
        (DOMINATION, ("4 Isle", "3 Isle"), "line 14: the id 3 is taken by line 13"),
        (DOMINATION, ("4 Isle", "4 _"), "line 14: the territory has no name"),
        (DOMINATION, ("4 3\n", "4 x\n"), "line 19: a territory's id must be a whole number"),
        (DOMINATION, ("[borders]", "[border]"), r"no \[borders\] section"),
        (DOMINATION, ("3 2 4", "3 2"), r"Nobody can enter Isle \(line 14\)"),
        (DOMINATION, ("3 2 4\n4 3", "3 2"), r"not connected.* Isle \(line 14\)"),
        ("test\n" + DOMINATION, ("1 2\n", "1 2 3\n"), "line 12: .*from Old Mill to Market"),
        (CONQUEST, ("Bank=2", "Bank 2"), "line 5: a continent is written as name=bonus"),
        (CONQUEST, ("280,60,East", "280,60,Far"), "line 11: .* no continent called 'Far Bank'"),
        (CONQUEST, ("Isle,280", "Ferry,280"), "line 11: .*'Ferry' is already on line 9"),
        (CONQUEST, (",60,East Bank,Market", ""), "line 11: a territory is written as"),
        (CONQUEST, ("Isle,", "X,1,1,East Bank\n" * 300 + "Isle,"), "line 264: the limit is 256"),
        (CONQUEST, ("[Map]", ";\n" * 9 + "[Territories]\n" + " " * 2**20), "limit of 1 MB"),
    ],
    ids=lambda value: "" if len(value) == 2 or "\n" in value else value,
)
def test_a_broken_map_is_refused_with_its_cause_and_line(text, change, cause):
    with pytest.raises(ValueError, match=rf"Cannot load shores\.map: .*{cause}"):
        read(changed(text, *change))


def test_cards_keep_their_symbols():
    cards = "[cards]\nCannon 1\ncannon\t2\nInfantry 99\nwildcard"
    board, oddities = read(DOMINATION, cards)
    usual = [card.symbol for card in read(DOMINATION)[0].cards]
    assert [card.symbol for card in board.cards] == ["artillery", "artillery", *usual[2:4], "wild"]
    assert usual[4:] == ["wild", "wild"]
    assert oddities == []


def test_missions_are_read_from_their_numbers_and_those_that_do_not_fit_are_dropped():
    lines = [
        "0 0 0 2 * 0 Take Asia",
        "0 3 2 0 0 0",
        "2 3 1 0 0 0 PLAYER2",
        "0 0 0 3 6 *",
        "0 24 1 0 0 0",
    ]
    board, oddities = read(
        DOMINATION, "\r\n".join(["[cards]", "wildcard", "[Missions]", *lines, "1 2"])
    )
    assert list(map(str, board.missions)) == [
        "Hold East Bank and any other continent",
        "Hold 3 territories with 2 or more armies each",
        "Eliminate seat 1",
    ]
    assert "line 9: a mission begins with six numbers" in oddities[0]
    assert "2 missions that this map cannot satisfy: line 7, line 8" in oddities[1]
    board.save("mine.riskmap")
    assert rw.MapEditor(rw.load_map("mine.riskmap")).board.missions == board.missions


def test_wilds_are_cut_and_a_bad_card_is_refused():
    board, [oddity] = read(DOMINATION, "[cards]\n" + "wildcard\n" * 28)
    assert len(board.cards) == 4 + 8
    assert "28 wild cards to 8" in oddity


def test_cards_that_cannot_be_read_leave_the_usual_deck():
    board, [oddity] = read(DOMINATION, "[cards]\nArtillery 1\nTank 2")
    assert board == read(DOMINATION)[0]
    assert "shores.cards, line 3" in oddity


def test_a_header_may_have_a_comment_and_a_name_a_no_break_space():
    text = changed(DOMINATION, "[borders]", "[borders] ; ways", "Old_Mill", "Old\xa0Mill")
    assert read(f"{text}[my-notes]\nto do")[0] == read(DOMINATION)[0]
