import pytest

from risk_widget.table.online.room import Patience

from .rig import Server


@pytest.fixture(autouse=True)
def only_loopback(monkeypatch):
    for name in ("SERVER", "HOST_KEY", "SMTP", "MAIL_FROM", "BROKER_FILE"):
        monkeypatch.delenv(f"RISK_WIDGET_{name}", raising=False)
    monkeypatch.setenv("RISK_WIDGET_NETWORK_ADDRESS", "127.0.0.1")


@pytest.fixture
def serve(tmp_path):
    started = []

    def start(**patience):
        started.append(Server(tmp_path / "rooms.db", Patience(**patience)))
        return started[-1]

    yield start
    for server in started:
        server.close()


@pytest.fixture
def server(serve):
    return serve()
