"""What stands in for JupyterLab and Chromium: other notebook servers on loopback, and Firefox."""

import os
import shutil
import socket
import subprocess
import sys
import textwrap
from contextlib import contextmanager, suppress

import nbformat
from marionette_driver.marionette import Marionette

from ..online.rig import until

MARIMO_NOTEBOOK = """import marimo

app = marimo.App(width="full")


@app.cell
def _():
{cell}
    return
"""


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


@contextmanager
def _server(home, *arguments, **env):
    """Runs a module that takes --port, with all of its files under `home`."""
    port = _free_port()
    folders = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR"]
    folders += ["XDG_CONFIG_HOME", "XDG_STATE_HOME"]
    env = {**os.environ, **{name: str(home / name.lower()) for name in folders}, **env}
    command, log = [sys.executable, "-m", *arguments, f"--port={port}"], home / "server.log"
    with log.open("w") as file:
        server = subprocess.Popen(
            command, cwd=home, env=env, stdin=subprocess.DEVNULL, stdout=file, stderr=file
        )

    def is_listening():
        assert server.poll() is None, log.read_text()
        with suppress(ConnectionRefusedError), socket.create_connection(("127.0.0.1", port)):
            return True
        return False

    try:
        until(is_listening, 90)
        yield f"http://127.0.0.1:{port}/"
    finally:
        server.terminate()
        server.wait(30)


def _write_notebook(home, cell):
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    cells = [nbformat.v4.new_code_cell(cell)]
    content = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})
    nbformat.write(content, home / "game.ipynb")


@contextmanager
def notebook_7(home, cell, token):
    """Gives the address of a notebook with that cell, as the others do."""
    _write_notebook(home, cell)
    options = ["--no-browser", "--allow-root", "--ip=127.0.0.1", "--expose-app-in-browser"]
    with _server(home, "notebook", *options, f"--IdentityProvider.token={token}") as url:
        yield f"{url}notebooks/game.ipynb?token={token}"


@contextmanager
def voila(home, cell, token):
    _write_notebook(home, cell)
    options = ["--no-browser", "--Voila.ip=127.0.0.1", f"--token={token}"]
    with _server(home, "voila", "game.ipynb", *options) as url:
        yield f"{url}?token={token}"


@contextmanager
def marimo(home, cell, token, theme="light"):
    source = MARIMO_NOTEBOOK.format(cell=textwrap.indent(cell, "    "))
    (home / "game.py").write_text(source, encoding="utf-8")
    settings = f'[display]\ntheme = "{theme}"\n[runtime]\nauto_instantiate = true\n'
    (home / ".marimo.toml").write_text(settings)
    options = ["--headless", "--host=127.0.0.1", "--skip-update-check", f"--token-password={token}"]
    with _server(home, "marimo", "edit", "game.py", *options) as url:
        yield f"{url}?access_token={token}"


def find_firefox():
    names = [os.environ.get("FIREFOX", "firefox-esr"), "firefox"]
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def firefox(home):
    """Through Marionette, since Playwright drives only its own build of Firefox."""
    options = {"workspace": str(home), "gecko_log": str(home / "firefox.log"), "headless": True}
    browser = Marionette("127.0.0.1", _free_port(), app="fxdesktop", bin=find_firefox(), **options)
    try:
        browser.start_session({"timeouts": {"implicit": 60_000}})
        yield browser
    finally:
        browser.cleanup()
