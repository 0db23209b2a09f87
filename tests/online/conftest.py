import pytest

from risk_widget.bots.compiling import compile_bots, load_rules
from risk_widget.online.room import Timeouts

from .rig import Server


@pytest.fixture(scope="package", autouse=True)
def compiled():
    """So that no test's patience is spent on the compiler."""
    load_rules()
    compile_bots()


@pytest.fixture
def serve(tmp_path):
    started = []

    def start(**timeouts):
        started.append(Server(tmp_path / "rooms.db", Timeouts(**timeouts)))
        return started[-1]

    yield start
    for server in started:
        server.close()


@pytest.fixture
def server(serve):
    return serve()
