"""Reference battles, whose odds were computed independently."""

import json
from pathlib import Path

import pytest

from risk_widget import arms

REFERENCE = json.loads((Path(__file__).parents[1] / "data/arms.json").read_text())
CASES = {case["id"]: case for case in REFERENCE["cases"]}


def battle(name, **changes):
    return arms.Battle(**CASES[name]["battle"] | changes)


def breaking(rule):
    return pytest.raises(arms.IllegalOrder, match=rf"\(rule {rule}\)")
