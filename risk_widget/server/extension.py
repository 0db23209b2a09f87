"""The broker inside Jupyter. Guests get its page, socket and files, and no other route."""

import os
import re
import sqlite3
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import msgspec
import traitlets
from jupyter_server.auth.decorator import allow_unauthenticated
from jupyter_server.base.handlers import JupyterHandler
from jupyter_server.extension.application import ExtensionApp
from jupyter_server.utils import url_path_join

from ..online.access import ACCESS_FILE, Access, checked_url, data_folder, new_secret, write_private
from ..online.roster import digest
from .broker import Broker
from .files import Files
from .pages import Page
from .ports import LOOPBACK, GamePort, LocalNetwork
from .sockets import Socket
from .store import Store


class _Page(Page, JupyterHandler):
    @allow_unauthenticated
    def get(self, name: str) -> None:
        super().get(name)


class _Files(Files, JupyterHandler):
    @allow_unauthenticated
    async def get(self, key: str) -> None:
        await super().get(key)


class _Socket(Socket, JupyterHandler):
    @allow_unauthenticated
    async def get(self, *args: Any, **kwargs: Any) -> None:
        await super().get(*args, **kwargs)


class RiskWidget(ExtensionApp):
    name = "risk_widget"

    public_url = traitlets.Unicode(
        help="The address at which guests reach this server's risk/ page.", config=True
    )

    _broker: Broker | None = None

    @property
    def _access_file(self) -> Path:
        assert self.serverapp
        return Path(self.serverapp.runtime_dir, f"risk-widget-{os.getpid()}.json")

    def initialize_settings(self) -> None:
        os.environ[ACCESS_FILE] = str(self._access_file)

    async def _start_jupyter_server_extension(self, serverapp: Any) -> None:
        host_key, page = new_secret(), url_path_join(serverapp.base_url, "risk/")
        try:
            public_url = checked_url(self.public_url, "public_url") if self.public_url else None
            store = Store.first_free(
                data_folder() / f"jupyter-{digest(serverapp.root_dir)[:12]}.db"
            )
            self._broker = Broker(store, host_key, LocalNetwork, public_url)
        except (ValueError, OSError, sqlite3.Error) as error:
            self.log.error("Online Risk is off: %s", error)
            return
        self._broker.on_activity = self._note_activity
        prefix, options = re.escape(page), {"broker": self._broker}
        routes = [
            (f"{prefix}socket", _Socket, options),
            (f"{prefix}files/(.*)", _Files, options),
            (f"{prefix}(.*)", _Page),
        ]
        serverapp.web_app.add_handlers(".*$", routes)
        # Jupyter's own port may be a Unix socket, or have a certificate that kernels do not trust.
        self._port = GamePort(self._broker, LOOPBACK, 0)
        access = Access(self._port.url, host_key, url_path_join(serverapp.connection_url, "risk/"))
        self._broker.page_url = access.page_url
        write_private(self._access_file, msgspec.json.encode(access))

    def _note_activity(self) -> None:
        """Jupyter's idle timeout and JupyterHub's culler count every setting with this ending."""
        assert self.serverapp
        self.serverapp.web_app.settings["risk_widget_last_activity"] = datetime.now(UTC)

    async def stop_extension(self) -> None:
        if self._broker:
            self._access_file.unlink(missing_ok=True)
            self._port.close()
            self._broker.close()


def _jupyter_server_extension_points() -> list[dict[str, Any]]:
    return [{"module": __name__, "app": RiskWidget}]
