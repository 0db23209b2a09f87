"""The front end, linked without a build step: anywidget takes one module, and js/ has many."""

import json
import re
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
