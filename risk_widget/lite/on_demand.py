"""Fetching a heavy library into the browser just before a cell that needs it.

The kernel does so only for a cell's own imports, and an import inside our functions cannot wait
for a download.
"""

import re

_NEEDED_FOR = {
    "matplotlib": r"\.(plot\w*|hist)\b",
    "pandas": r"\.(frame|every_outcome|every_trial|career)\b",
    "scipy": r"\.simulate\((?![^()]*\)\.(win|plot))",  # only for the means
}


def libraries_for(cell: str) -> list[str]:
    return [library for library, calls in _NEEDED_FOR.items() if re.search(calls, cell)]


async def fetch_libraries(lines: list[str]) -> list[str]:
    from pyodide_js import loadPackage

    if libraries := libraries_for("".join(lines)):
        await loadPackage(libraries, messageCallback=lambda _: None)
    return lines
