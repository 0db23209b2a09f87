"""The notebooks that come with the package, and users' copies of them."""

import os
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

import typer

from ..files import write_whole

NOTEBOOK = "play.ipynb"
LESSONS = (
    "1-counting.ipynb",
    "2-independence.ipynb",
    "3-expectation.ipynb",
    "4-markov-chains.ipynb",
    "5-fair-dice.ipynb",
)
EXAMPLES = (
    NOTEBOOK,
    "first-bot.ipynb",
    "going-first.ipynb",
    "monte-carlo.ipynb",
    "ppo.ipynb",
    "imitation.ipynb",
    "own-map.ipynb",
    "brazil.geojson",
    "combined-arms.ipynb",
    "campaign-experiment.ipynb",
)


def example(name: str) -> Path:
    """An example notebook, wherever pip has put it."""
    installed = metadata.files("risk-widget") or []
    return next(
        Path(str(f.locate())) for f in installed if "examples" in f.parts and f.name == name
    )


def copy_example(name: str, folder: Path) -> Path:
    """The user's copy of an example. One that is already there is left as it is."""
    folder.mkdir(parents=True, exist_ok=True)
    target = folder / name
    if not os.path.lexists(target):
        write_whole(target, example(name).read_bytes())  # half a copy would never be mended
    return target


def hand_out(names: Iterable[str], folder: Path) -> list[Path]:
    try:
        return [copy_example(name, folder.expanduser()).absolute() for name in names]
    except OSError as error:
        typer.echo(f"Cannot put the notebooks in {folder}: {error.strerror}", err=True)
        raise typer.Exit(1) from None
