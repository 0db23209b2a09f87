"""Keeping autosaves in the browser's own storage, so that they outlast the page.

The notebooks' drive would do that too, but it hangs the kernel for good when it is asked about a
file that was replaced and then removed.
"""

import asyncio
from collections.abc import Awaitable, Callable

from pyodide.ffi import create_once_callable, to_js
from pyodide_js import FS

from ..online.access import data_folder


def mount_data_folder() -> Callable[[list[str]], Awaitable[list[str]]]:
    """Returns a step for cells, which holds the first one back until the files have been read."""
    (folder := data_folder()).mkdir(parents=True, exist_ok=True)
    FS.mount(FS.filesystems.IDBFS, to_js({"autoPersist": True}), str(folder))
    is_read = asyncio.Event()
    FS.syncfs(True, create_once_callable(lambda *_error: is_read.set()))

    async def wait_for_files(lines: list[str]) -> list[str]:
        await is_read.wait()
        return lines

    return wait_for_files
