"""Widgets' messages in the browser, made to arrive as JSON's would.

Pyodide turns None into `undefined`, which a message then loses, and `null` into a value of its own.
"""

import json
from typing import Any

from js import JSON
from pyodide_kernel.comm import Comm
from pyodide_kernel.jsonutil import json_clean


class JsonComm(Comm):  # type: ignore[misc]
    def publish_msg(self, msg_type: str, data: Any = None, *more: Any, **named: Any) -> None:
        as_json = JSON.parse(json.dumps(json_clean(data or {})))
        super().publish_msg(msg_type, as_json, *more, **named)

    def handle_msg(self, message: dict[str, Any]) -> None:
        content = message["content"]
        content["data"] = json.loads(json.dumps(content["data"], default=lambda _null: None))
        super().handle_msg(message)
