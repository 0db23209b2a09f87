"""The front end, linked without a build step: anywidget takes one module, and js/ has many."""

import json
import re
from pathlib import Path

JS = Path(__file__).parent / "js"
_IMPORT = re.compile(r'(?m)^((?:import .*|\}) from )"(\.[^"]+)";$')

_LOADER = """
const urls = {};
for (const [name, source] of %s) {
  const linked = source.replace(/"module:([^"]+)"/g, (_, path) => JSON.stringify(urls[path]));
  const text = `${linked}\\n//# sourceURL=risk-widget/${name}`;
  urls[name] = URL.createObjectURL(new Blob([text], { type: "text/javascript" }));
}
const entry = await import(urls[%s]);
Object.values(urls).forEach((url) => URL.revokeObjectURL(url));
export default entry.default;
"""


def linked_module(entry: str) -> str:
    """One module that gives each file a blob URL, dependencies first, and imports the entry."""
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
    return _LOADER % (json.dumps(list(sources.items())), json.dumps(entry))


def stylesheet() -> str:
    return "\n".join(path.read_text(encoding="utf-8") for path in sorted(JS.glob("styles/*.css")))
