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
def lab(browser, tmp_path_factory):
    home = tmp_path_factory.mktemp("lab")
    # Kernels may import another copy of the package than this process, with a cache of its own,
    # and none of them lives long enough to fill it.
    warm_up = "import risk_widget.bots.compiling as w; w.load_rules(); w.compile_bots()"
    subprocess.run([sys.executable, "-c", warm_up], cwd=home, check=True, timeout=600)
    with jupyterlab(home, browser) as lab:
        yield lab


@pytest.fixture
def notebook(lab):
    """Opens a notebook of the given cells and runs the first. Our code must raise nothing."""
    opened = []
    with ExitStack() as stack:

        def open_notebook(*cells, **context):
            opened.append(stack.enter_context(lab.notebook(*cells, **context)))
            opened[-1].run_cell()
            return opened[-1]

        yield open_notebook
    assert [error for each in opened for error in each.errors if "risk-widget/" in error] == []
