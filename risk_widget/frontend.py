"""The front end, linked without a build step: anywidget takes one module, and js/ has many."""

import json
import re
import zlib
from functools import cache
from pathlib import Path

JS = Path(__file__).parent / "js"
_IMPORT = re.compile(r'(?m)^((?:import .*|\}) from )"(\.[^"]+)";$')


def linked_module(entry: str) -> str:
    """js/loader.js, with the sources of the entry and of all that it imports."""
    sources: dict[str, str] = {}

    def add(path: Path) -> str:
        name = path.resolve().relative_to(JS.resolve()).as_posix()
        if name not in sources:
            sources[name] = _IMPORT.sub(
                lambda match: f'{match[1]}"module:{add(path.parent / match[2])}";',
                path.read_text(encoding="utf-8"),
            )
        return name

    add(JS / entry)
    loader = (JS / "loader.js").read_text(encoding="utf-8")
    return f"{loader}\nexport default widgetFrom({json.dumps(list(sources.items()))});\n"


def stylesheet() -> str:
    return "\n".join(path.read_text(encoding="utf-8") for path in sorted(JS.glob("styles/*.css")))


@cache
def guest_files() -> dict[str, str]:
    """By path. They are read once, so that an upgrade on disk cannot mix two versions."""
    scripts = sorted(JS.rglob("*.js"))
    files = {f"js/{path.relative_to(JS).as_posix()}": path.read_text("utf-8") for path in scripts}
    return {**files, "": (JS / "guest.html").read_text("utf-8"), "style.css": stylesheet()}


@cache
def build() -> str:
    """Changes with any of the guest's files."""
    return f"{zlib.crc32(json.dumps(guest_files()).encode()):08x}"
