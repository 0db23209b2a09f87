"""The page's unit tests, in tests/js, under Node's own test runner."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest


def test_the_pages_logic():
    if not (node := shutil.which("node")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Node is not on PATH.")
    files = sorted((Path(__file__).parent / "js").glob("*.test.js"))
    assert files
    run = subprocess.run(
        [node, "--test", *files], capture_output=True, encoding="utf-8", timeout=300
    )
    assert run.returncode == 0, run.stdout + run.stderr
