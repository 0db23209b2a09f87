"""A tournament as a folder of static pages."""

import builtins
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace as changed

from ..arena.results import Results, games_of
from ..frontend import stylesheet
from .choosing import chosen_games
from .folders import has_list, move_in
from .replay_page import replay_script
from .results_pages import ResultsPages

_OURS = ("index.html", "bots", "games", "assets")
_KIND = "standings"
_USUAL_ERRORS = {*dir(builtins), "Crash", "IllegalAction"}  # a student's own may bear their name
_FOLDERS = re.compile(r'(?<=File ")[^"\n]*[/\\]')
_PRIVATE = "The details are in the bot's log."


def checked_folder(folder: Path) -> Path:
    """Checked before the games are played. An earlier site is replaced, and nothing else is."""
    folder.mkdir(parents=True, exist_ok=True)
    TemporaryDirectory(dir=folder).cleanup()
    taken = [name for name in _OURS if (folder / name).exists()]
    if taken and not has_list(folder, _KIND):
        raise ValueError(f"A site would replace {folder / taken[0]}. Name another folder")
    return folder


def write_site(
    results: Results,
    folder: Path,
    games_a_bot: int,
    left_out: Mapping[str, str],
    aliases: Mapping[str, str] | None = None,
) -> None:
    """`left_out` has the cause for each hand-in that did not play."""
    public = _for_the_public(results, aliases)
    causes = {(aliases or {}).get(name, name): _shown(c, aliases) for name, c in left_out.items()}
    with TemporaryDirectory() as draft:
        for name, content in _files(public, folder.resolve().name, games_a_bot, causes):
            (path := Path(draft, name)).parent.mkdir(exist_ok=True)
            path.write_bytes(content)
        move_in(Path(draft), folder, _KIND)


def _shown(error: str, aliases: Mapping[str, str] | None) -> str:
    """A message or a line of code may have a student's name in it, and a path the teacher's."""
    if aliases is None:
        return _FOLDERS.sub("", error)
    kinds = [kind for kind in re.findall(r"(?m)^([A-Z]\w+):", error) if kind in _USUAL_ERRORS]
    return f"{kinds[-1]}. {_PRIVATE}" if kinds else _PRIVATE


def _for_the_public(results: Results, aliases: Mapping[str, str] | None) -> Results:
    plan, played = games_of(results)
    names = tuple((aliases or {}).get(name, name) for name in plan.names)
    faults = {
        game: [
            changed(f, error=_shown(f.error, aliases), traceback=_shown(f.traceback, aliases))
            for f in faults
        ]
        for game, faults in played.faults.items()
    }
    return Results(replace(plan, names=names), played._replace(faults=faults), results.interrupted)


def _files(
    results: Results, title: str, games_a_bot: int, left_out: Mapping[str, str]
) -> Iterator[tuple[str, bytes]]:
    games = chosen_games(results, games_a_bot)
    pages, own_style = ResultsPages(results, title, games), Path(__file__).with_name("site.css")
    yield "assets/site.css", own_style.read_bytes()
    yield "assets/replay.css", stylesheet().encode()
    yield "assets/replay.js", replay_script(results.board).encode()
    yield "index.html", pages.index(left_out)
    for bot, rank in pages.ranks.items():
        yield f"bots/{rank}.html", pages.bot(bot)
    for number in games:
        yield f"games/{number}.html", pages.game(number)
