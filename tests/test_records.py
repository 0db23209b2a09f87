"""Saved games."""

import json
import os
from pathlib import Path

import pytest

import risk_widget as rw
from risk_widget.engine import record

from .helpers import fingerprint

SAMPLES = Path(__file__).parent / "data"


@pytest.fixture
def game():
    game = rw.play([rw.bots.Greedy()] * 3, rw.Rules(setup="manual"), seed=2, max_rounds=2)
    game.save("game.json")
    return game


def test_format_version_1_opens_whole():
    game = rw.Game.load(SAMPLES / "format-1.json")
    assert (game.round, game.phase, game.to_move, len(game.history)) == (4, "defend", 0, 289)
    assert {type(event) for event in game.history} >= {rw.Traded, rw.Drew, rw.Fortified}
    assert game.play(rw.Defend(2))[0] == rw.Rolled(
        source="Northern Europe", target="Scandinavia", attack=(4, 4, 2), defense=(5, 5)
    )
    table = rw.RiskTable(bots=1)
    table.load(SAMPLES / "format-1.json")
    assert table.game.names == ("You", "Bot 1", "Greedy")


def test_there_is_a_sample_of_each_format_version():
    assert all((SAMPLES / f"format-{n + 1}.json").exists() for n in range(record.VERSION))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_that_an_editor_saved_again_is_the_same_game(game, encoding):
    text = json.dumps(json.loads(Path("game.json").read_text()), indent=2, sort_keys=True)
    Path("edited.json").write_text(text, encoding, newline="\r\n")
    assert fingerprint(rw.Game.load("edited.json")) == fingerprint(game)


def first_roll(data):
    return next(index for index, text in enumerate(data["chance"]) if " v " in (text or ""))


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda d: d.update(version=record.VERSION + 1), "newer release"),
        (lambda d: d.update(format="chess"), "not a saved game"),
        (lambda d: d.pop("actions"), "missing required field `actions`"),
        (lambda d: d.update(seats=9), "seats must be from 2 to 8"),
        (
            lambda d: d["actions"].insert(0, {"type": "EndPhase"}),
            r"action 1, EndPhase\(\), does not replay",
        ),
        (lambda d: d["actions"].pop(), "damaged"),
        (lambda d: d.update(chance=d["chance"][:5]), "no dice or card"),
        (lambda d: d["chance"].insert(first_roll(d), "777 v 11"), "is not a roll"),
        (lambda d: d["chance"].append("6 v 1"), "more dice and cards"),
        (lambda d: d["end"]["armies"].update(Peru=99), "final position"),
        (lambda d: d["start"]["armies"].update(Peru=0), "Peru has no armies"),
        (lambda d: d["board"]["territories"][0][2].pop(), "One-way border"),
        (lambda d: d["generator"].update(dice=[0, 0, 0, 0]), "all zeros"),
        (lambda d: d["generator"].update(dice=[1, 2, 3, 4]), "checksum"),
    ],
)
def test_damage_is_named(game, damage, cause):
    data = json.loads(Path("game.json").read_text())
    damage(data)
    Path("bad.json").write_text(json.dumps(data))
    with pytest.raises(rw.BadRecord, match=cause):
        rw.Game.load("bad.json")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"\x89PNG\xff\xfe", "not JSON"),
        (b"[]", "not a saved game"),
        (b"[" * 10**5, "nested"),
    ],
    ids=["empty", "binary", "list", "nested"],
)
def test_other_files_are_refused(content, cause):
    Path("other.json").write_bytes(content)
    with pytest.raises(rw.BadRecord, match=cause):
        rw.Game.load("other.json")


def test_missing_and_oversized_files_are_refused():
    with pytest.raises(rw.BadRecord, match="No such file"):
        rw.Game.load("huge.json")
    with Path("huge.json").open("wb") as file:
        file.truncate(record.MAX_BYTES + 1)
    with pytest.raises(rw.BadRecord, match="64 MB"):
        rw.Game.load("huge.json")


def test_no_cut_and_no_changed_byte_goes_unnoticed(game):
    content = Path("game.json").read_bytes()
    for at in range(1, len(content) - 1, 29):
        for damaged in (content[:at], content[:at] + bytes([content[at] ^ 1]) + content[at + 1 :]):
            with pytest.raises(rw.BadRecord):
                record.decode(damaged, "game.json")


def test_a_failed_save_leaves_the_old_file_and_nothing_else(game, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(OSError, match=r"No space.*game\.json"):
        rw.Game(seed=9).save("game.json")
    assert fingerprint(rw.Game.load("game.json")) == fingerprint(game)
    assert [path.name for path in Path().iterdir()] == ["game.json"]


def test_saving_again_keeps_a_files_permissions(game):
    Path("game.json").chmod(0o600)
    mode = Path("game.json").stat().st_mode
    game.save("game.json")
    assert Path("game.json").stat().st_mode == mode


def test_bots_play_a_loaded_game_as_they_would_the_original(game):
    bots = [rw.bots.Random(), rw.bots.Search("easy"), rw.bots.Search("medium")]
    on_from = [
        rw.play(bots, game=start, max_rounds=6) for start in (game, rw.Game.load("game.json"))
    ]
    assert on_from[0].history == on_from[1].history
