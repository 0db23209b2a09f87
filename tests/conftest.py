import os
import signal
from importlib import util

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# No test reaches the developer's own servers, sends mail, or listens beyond loopback.
for name in [name for name in os.environ if name.startswith("RISK_WIDGET_")]:
    del os.environ[name]
os.environ["RISK_WIDGET_NETWORK_ADDRESS"] = "127.0.0.1"

# A shell's background job ignores Ctrl+C, and the tests of interrupts would run on without it.
signal.signal(signal.SIGINT, signal.default_int_handler)

NOTEBOOKS_NEED = {"ppo.ipynb": "sb3_contrib", "imitation.ipynb": "torch"}


def pytest_collection_modifyitems(items):
    for item in [] if os.environ.get("CI") else items:
        if (needed := NOTEBOOKS_NEED.get(item.path.name)) and not util.find_spec(needed):
            item.add_marker(pytest.mark.skip(reason=f"{needed} is not installed"))


@pytest.fixture(autouse=True)
def private_folders(tmp_path, monkeypatch):
    """No test touches the developer's autosaves or working folder."""
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "jupyter"))
    monkeypatch.setenv("JPY_SESSION_NAME", "game.ipynb")
    monkeypatch.chdir(tmp_path)
