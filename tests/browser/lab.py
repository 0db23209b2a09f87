"""Real JupyterLab on loopback, driven through Chromium. The benchmarks use it too."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import nbformat
from playwright.sync_api import Browser, Locator, Page, sync_playwright

SETTINGS = {
    "@jupyterlab/apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "@jupyterlab/notebook-extension/tracker": {"windowingMode": "none"},
}


def find_chromium() -> str | None:
    names = [os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium(*flags: str) -> Iterator[Browser]:
    with sync_playwright() as playwright:
        args = ["--disable-quic", *flags]
        yield playwright.chromium.launch(executable_path=find_chromium(), args=args)


class Notebook:
    """One open notebook."""

    def __init__(self, page: Page, path: Path) -> None:
        self.page, self.path = page, path
        self.errors: list[str] = []
        page.on("pageerror", lambda error: self.errors.append(error.stack or error.message))

    def wait_for_kernel(self) -> None:
        self.page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status"
            " === 'idle'"
        )
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")

    def command(self, name: str, **arguments: Any) -> None:
        self.page.evaluate("([n, a]) => void jupyterapp.commands.execute(n, a)", [name, arguments])

    def kernel_call(self, method: str) -> None:
        self.page.evaluate(f"jupyterapp.shell.currentWidget.sessionContext.{method}()")

    def run_cell(self, index: int = 0) -> None:
        self.page.evaluate(
            "i => { jupyterapp.shell.currentWidget.content.activeCellIndex = i }", index
        )
        self.command("notebook:run-cell")

    def python(self, code: str) -> str:
        """Run code in the kernel as a cell would, and return what it printed."""
        printed: str = self.page.evaluate(
            """async (code) => {
                const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
                const future = kernel.requestExecute({ code });
                let printed = "";
                future.onIOPub = (message) => (printed += message.content.text ?? "");
                const { content } = await future.done;
                if (content.status !== "ok") throw new Error(`${content.ename}: ${content.evalue}`);
                return printed.trim();
            }""",
            code,
        )
        return printed

    def table(self, index: int = 0) -> Locator:
        return self.page.locator(".rw-root").nth(index)

    def saved(self) -> str:
        self.page.evaluate("jupyterapp.shell.currentWidget.context.save()")
        return self.path.read_text(encoding="utf-8")


class Lab:
    def __init__(self, url: str, token: str, folder: Path, browser: Browser) -> None:
        self._url, self._token, self.folder, self._browser = url, token, folder, browser

    @contextmanager
    def notebook(self, *cells: str, **context: Any) -> Iterator[Notebook]:
        """A new notebook in a folder of its own. `context` goes to the browser's context."""
        name = secrets.token_hex(4)
        path = self.folder / name / "game.ipynb"
        path.parent.mkdir()
        kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
        content = nbformat.v4.new_notebook(metadata={"kernelspec": kernel})
        content.cells = [nbformat.v4.new_code_cell(cell) for cell in cells]
        nbformat.write(content, path)
        options: dict[str, Any] = {"viewport": {"width": 1180, "height": 1100}, **context}
        with self._browser.new_context(**options) as browser_context:
            page = browser_context.new_page()
            page.set_default_timeout(60_000)
            notebook = Notebook(page, path)
            address = f"{self._url}lab/workspaces/{name}/tree/{name}/game.ipynb"
            page.goto(f"{address}?token={self._token}")
            notebook.wait_for_kernel()
            page.evaluate("jupyterapp.shell.collapseLeft()")
            try:
                yield notebook
            finally:
                page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")


@contextmanager
def jupyterlab(home: Path, browser: Browser, env: Mapping[str, str] | None = None) -> Iterator[Lab]:
    """A server that keeps everything under `home`, and stops with the block."""
    folder, token = home / "notebooks", secrets.token_hex(16)
    folder.mkdir(parents=True)
    for plugin, settings in SETTINGS.items():
        path = home / "config/lab/user-settings" / f"{plugin}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(settings))
    folders = {f"JUPYTER_{n.upper()}_DIR": str(home / n) for n in ("config", "data", "runtime")}
    command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1"]
    command += ["--port=0", "--expose-app-in-browser", f"--IdentityProvider.token={token}"]
    command += ["--LabApp.extension_manager=readonly"]  # the default one asks PyPI
    command += ["--ServerApp.base_url=/user/me/", "--ServerApp.allow_unauthenticated_access=False"]
    with (home / "server.log").open("w") as log:
        environment = {**os.environ, **folders, **(env or {})}
        server = subprocess.Popen(command, cwd=folder, env=environment, stdout=log, stderr=log)
    try:
        yield Lab(server_url(home / "runtime", server), token, folder, browser)
    finally:
        server.terminate()
        server.wait(30)


def server_url(runtime: Path, server: "subprocess.Popen[bytes]") -> str:
    deadline = time.monotonic() + 90
    while server.poll() is None and time.monotonic() < deadline:
        for info in runtime.glob("jpserver-*.json"):
            if text := info.read_text():
                return str(json.loads(text)["url"])
        time.sleep(0.1)
    raise RuntimeError("JupyterLab did not start")
