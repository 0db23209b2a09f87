"""Where a broker is, and the key with which a host makes rooms on it."""

import secrets
from pathlib import Path
from urllib.parse import urlsplit

import msgspec
from jupyter_core.paths import jupyter_data_dir, secure_write

from ..files import replacing

ACCESS_FILE = "RISK_WIDGET_BROKER_FILE"  # set by the extension, and inherited by its kernels


class Access(msgspec.Struct):
    url: str
    host_key: str
    page_url: str | None = None  # the guests' page, if Jupyter serves it


def data_folder() -> Path:
    return Path(jupyter_data_dir(), "risk_widget")


def new_secret() -> str:
    return secrets.token_urlsafe(16)


def write_private(path: Path, content: bytes) -> None:
    """Whole or not at all, so that a full disk leaves the earlier file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path, keep_mode=False) as draft, secure_write(str(draft), binary=True) as file:
        file.write(content)


def kept_secret(path: Path) -> str:
    """The secret in a private file, which is made if there is none."""
    if not path.exists():
        write_private(path, f"{new_secret()}\n".encode())
    if not (secret := path.read_text("utf-8-sig").strip()):
        raise ValueError(f"{path} is empty. Delete it, and a new key will be made")
    return secret


def checked_url(url: object, what: str) -> str:
    """The address of a broker's page. The error leaves it out, since it may hold a secret."""
    parts = urlsplit(url.strip() if isinstance(url, str) else "")
    if parts.scheme not in ("http", "https") or not parts.hostname:
        raise ValueError(f"{what} has to begin with http:// or https:// and name a host")
    return f"{parts.scheme}://{parts.netloc}{parts.path.rstrip('/')}/"
