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
from playwright.sync_api import Browser, Locator, Page, ViewportSize, sync_playwright

SETTINGS = {
    "@jupyterlab/apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "@jupyterlab/notebook-extension/tracker": {"windowingMode": "none"},
}
VIEWPORT: ViewportSize = {"width": 1180, "height": 1100}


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


class Tab:
    """JupyterLab in a browser's tab. It is slow to load, so one notebook after another uses it."""

    def __init__(self, page: Page, folder: Path) -> None:
        self.page, self._folder = page, folder

    @contextmanager
    def notebook(
        self,
        *cells: str,
        viewport: ViewportSize = VIEWPORT,
        animations: bool = True,
        env: Mapping[str, str] | None = None,
    ) -> Iterator[Notebook]:
        """A new notebook in a folder of its own, with a new kernel that has `env` set."""
        name = secrets.token_hex(4)
        path = self._folder / name / "game.ipynb"
        path.parent.mkdir()
        kernel = self._add_kernel(name, env) if env else "python3"
        spec = {"name": kernel, "display_name": "Python 3", "language": "python"}
        content = nbformat.v4.new_notebook(metadata={"kernelspec": spec})
        content.cells = [nbformat.v4.new_code_cell(cell) for cell in cells]
        nbformat.write(content, path)
        self.page.set_viewport_size(viewport)
        self.page.emulate_media(reduced_motion="no-preference" if animations else "reduce")
        self.page.evaluate(
            """async (path) => {
                jupyterapp.shell.collapseLeft();
                await jupyterapp.commands.execute("docmanager:open", { path });
            }""",
            f"{name}/game.ipynb",
        )
        notebook = Notebook(self.page, path)
        notebook.wait_for_kernel()
        try:
            yield notebook
        finally:
            self._close_notebook()

    def _add_kernel(self, name: str, env: Mapping[str, str]) -> str:
        folder = self._folder.parent / "data/kernels" / name
        folder.mkdir(parents=True)
        command = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
        spec = {"argv": command, "display_name": name, "language": "python", "env": dict(env)}
        (folder / "kernel.json").write_text(json.dumps(spec))
        self.page.evaluate("jupyterapp.serviceManager.kernelspecs.refreshSpecs()")
        return name

    def _close_notebook(self) -> None:
        """Also closes JupyterLab's own dialogs, such as the one about a kernel that died."""
        self.page.evaluate(
            """() => {
                const panel = jupyterapp.shell.currentWidget;
                const id = panel.sessionContext.session?.id;
                panel.dispose();
                if (id) void jupyterapp.serviceManager.sessions.shutdown(id);
                for (const dialog of document.querySelectorAll(".jp-Dialog"))
                    dialog.querySelector(".jp-Dialog-button").click();
            }"""
        )
        self.page.mouse.move(0, 0)


class Lab:
    def __init__(self, url: str, token: str, folder: Path, browser: Browser) -> None:
        self._url, self._token, self.folder, self._browser = url, token, folder, browser

    @contextmanager
    def tab(self, **context: Any) -> Iterator[Tab]:
        """`context` goes to the browser's context."""
        with self._browser.new_context(**context) as browser_context:
            page = browser_context.new_page()
            page.set_default_timeout(60_000)
            page.goto(f"{self._url}lab/workspaces/{secrets.token_hex(4)}?token={self._token}")
            page.locator(".jp-Launcher").wait_for()
            try:
                yield Tab(page, self.folder)
            finally:
                page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")

    @contextmanager
    def notebook(
        self, *cells: str, viewport: ViewportSize = VIEWPORT, **context: Any
    ) -> Iterator[Notebook]:
        """A new notebook in a tab of its own."""
        with self.tab(**context) as tab, tab.notebook(*cells, viewport=viewport) as notebook:
            yield notebook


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
