import os
import subprocess
import sys
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from .lab import chromium, find_chromium, jupyterlab

expect.set_options(timeout=60_000)


@pytest.fixture(scope="package")
def browser():
    if not find_chromium():
        reason = "Chromium is not on PATH. Install it, or set CHROMIUM to its program."
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with chromium("--disable-gpu") as browser:  # an emulated one only costs time
        yield browser


@pytest.fixture(scope="package")
def compiled(tmp_path_factory):
    # Kernels may import another copy of the package than this process, with a cache of its own,
    # and none of them lives long enough to fill it.
    warm_up = (
        "import risk_widget.bots.compiling as w\n"
        "for board in map(w.example_board, (False, True)):\n"
        "    w.load_rules(board); w.compile_bots(board)"
    )
    folder = tmp_path_factory.mktemp("compiling")
    subprocess.run([sys.executable, "-c", warm_up], cwd=folder, check=True, timeout=600)


@pytest.fixture(scope="package")
def lab(browser, compiled, tmp_path_factory):
    with jupyterlab(tmp_path_factory.mktemp("lab"), browser) as lab:
        yield lab


@pytest.fixture(scope="package")
def shared_tab(lab, request):
    """Gives the tab that tests share. One that failed may have left anything in it."""
    tabs = {}
    with ExitStack() as stack:

        def current():
            failures = request.session.testsfailed
            if failures not in tabs:
                stack.close()
                tabs[failures] = stack.enter_context(lab.tab())
            return tabs[failures]

        yield current


@pytest.fixture
def notebook(lab, shared_tab):
    """Opens a notebook of the given cells and runs the first. Our code must raise nothing.

    A test that gives options for the browser's `context` gets a tab of its own.
    """
    opened = []
    with ExitStack() as stack:

        def open_notebook(*cells, run=True, context=None, **options):
            tab = stack.enter_context(lab.tab(**context)) if context else shared_tab()
            opened.append(stack.enter_context(tab.notebook(*cells, **options)))
            if run:
                opened[-1].run_cell()
            return opened[-1]

        yield open_notebook
    assert [error for each in opened for error in each.errors if "risk-widget/" in error] == []


@pytest.fixture
def guest(browser):
    errors = []
    with ExitStack() as stack:

        def open_link(link, **context):
            page = stack.enter_context(browser.new_context(**context)).new_page()
            page.set_default_timeout(60_000)
            page.on("pageerror", lambda error: errors.append(error.stack))
            page.on("console", lambda line: line.type == "error" and errors.append(line.text))
            page.goto(link)
            return page.locator(".rw-root")

        yield open_link
    assert errors == []
