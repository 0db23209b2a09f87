"""A tournament's site, and a replay as one page. tests/browser opens them."""

import base64
import gzip
import json
import re
from pathlib import Path
from urllib.parse import urldefrag

import msgspec
import pandas as pd
import pytest

import risk_widget as rw
from risk_widget.table.risk.walkthrough import Walkthrough

from .helpers import compete, script, write

CLASS = {
    "Annabel.py": script(inside="print('Annabel thinks')"),
    "<b>Bo & co.py": script(0.7, "if view.round == 3: raise KeyError('<script>Bo & co')"),
    "Cyprian.py": "class CyprianError(Exception): pass\nraise CyprianError",
}


def saved_in(page):
    return json.loads(re.search(r'id="replay">(.*?)</script>', page)[1])


def pages():
    return {path: path.read_text("utf-8") for path in Path("site").rglob("*.html")}


@pytest.mark.parametrize(
    "rules", [rw.Rules(), rw.Rules(fog=True, teams=2), rw.Rules(goal="missions", setup="claim")]
)
def test_a_saved_page_has_every_step_that_the_widget_would_show(rules):
    game = rw.play([rw.bots.Greedy()] * 4, rules, seed=1, board="australasia")
    replay = rw.Replay(game)
    replay.step = 7
    replay.save_html("game.html")
    saved, walkthrough = saved_in(Path("game.html").read_text("utf-8")), Walkthrough(game)
    assert (saved["step"], len(saved["views"])) == (7, 1 if rules == rw.Rules() else 5)
    for eyes, packed in zip([None, 0, 1], saved["views"], strict=False):
        steps = gzip.decompress(base64.b64decode(packed)).splitlines()
        shown = (walkthrough.shown(step, eyes) for step in range(replay.last_step + 1))
        assert steps == list(map(msgspec.json.encode, shown))


def test_the_site_has_the_figures_the_errors_and_games_and_its_links_all_lead_somewhere():
    write(CLASS)
    output = compete("in", "greedy", "--games=12", "--seats=3", "--site=site", "--site-games=2")
    found, index = pages(), Path("site/index.html").read_text("utf-8")
    assert "Annabel thinks" not in output
    assert "Annabel thinks" in Path("tournament-logs/Annabel.txt").read_text("utf-8")
    for row in pd.read_csv("tournament.csv").itertuples():
        assert f"{row.low:.1%} to {row.high:.1%}" in index
    for part in (
        "Finishing places",
        "Head to head",
        "Cyprian",
        "CyprianError",
        "&lt;b&gt;Bo &amp; co",
    ):
        assert part in index
    assert "KeyError: '&lt;script&gt;Bo" in found[Path("site/bots/3.html")]
    assert 2 <= len(list(Path("site/games").iterdir())) <= 6
    for path, page in found.items():
        assert "<b>Bo" not in page and "<script>Bo" not in page and str(Path.cwd()) not in page
        for link in set(re.findall(r'(?:href|src)="([^"]*)"', page)) - {"data:,"}:
            assert (path.parent / (urldefrag(link).url or path.name)).is_file(), link


def test_aliases_leave_no_name_on_the_site_and_last_from_week_to_week():
    write(CLASS)
    write({"CNAME": "kept"}, "site")
    arguments = "in", "greedy", "--games=3", "--seats=3", "--site=site"
    compete(*arguments, "--games=9")
    write({"assets/photo.txt": "kept"}, "site")
    assert "real names" in compete(*arguments, "--aliases", "--out=site/x.csv", exit_code=1)
    compete(*arguments, "--aliases")
    key = pd.read_csv("tournament-aliases.csv", index_col="name").alias
    assert set(key.index) == {"Annabel", "<b>Bo & co", "Cyprian"}
    site = "".join(pages().values())
    assert not re.search(r"Annabel|Bo (&|\\u0026)|Cyprian", site)
    assert all(name in site for name in (*key, "greedy", "KeyError"))
    assert "Annabel" in Path("tournament.csv").read_text("utf-8")
    compete(*arguments, "--aliases")
    Path("in/Cyprian.py").unlink()
    compete(*arguments, "--aliases-from=tournament-aliases.csv", "--out=next")
    assert pd.read_csv("next-aliases.csv", index_col="name").alias.to_dict() == key.to_dict()
    assert Path("site/CNAME").read_text() == Path("site/assets/photo.txt").read_text() == "kept"


def test_a_site_never_replaces_somebody_elses_pages():
    write({"index.html": "mine"}, "site")
    assert "Name another folder" in compete("greedy", "--site=site", exit_code=1)
    assert Path("site/index.html").read_text() == "mine" and not Path("tournament.csv").exists()
