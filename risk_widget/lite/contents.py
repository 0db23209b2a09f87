"""The notebooks and other files that the site's visitors see."""

import json
import shutil
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

START = Path(__file__).with_name("start.ipynb")


def _copy(source: Path, target: Path) -> None:
    if source.is_dir():
        hidden = shutil.ignore_patterns(".*", "__pycache__")
        shutil.copytree(
            source, target, ignore=hidden, copy_function=shutil.copyfile, dirs_exist_ok=True
        )
    else:
        shutil.copyfile(source, target)


def _link_from_start(folder: Path, notebooks: Sequence[Path]) -> None:
    paths = [path.relative_to(folder) for path in notebooks]
    links = [f"- [{path.stem}]({quote(path.as_posix())})" for path in paths]
    start = json.loads(START.read_bytes())
    source = "\n".join(["## More notebooks", "", *links])
    start["cells"].insert(1, {**start["cells"][0], "id": "added", "source": source})
    (folder / START.name).write_text(json.dumps(start, indent=1))


def gather(folder: Path, lessons: Sequence[Path], added: Sequence[Path]) -> None:
    """An added start.ipynb replaces ours, as do the files of an added folder named course."""
    (folder / "course").mkdir(parents=True)
    for lesson in lessons:
        _copy(lesson, folder / "course" / lesson.name)
    ours = set(folder.rglob("*"))
    names = [path.resolve().name for path in added]
    for path, name in zip(added, names, strict=True):
        if names.count(name) > 1:
            raise ValueError(f"two of the added files are named {name}")
        _copy(path, folder / name)
    if (folder / START.name).exists():
        return
    if theirs := sorted(set(folder.rglob("*.ipynb")) - ours):
        _link_from_start(folder, theirs)
    else:
        _copy(START, folder / START.name)
