"""A file's text, however an editor or a spreadsheet saved it, and names that compare loosely."""

import re
import unicodedata
from pathlib import Path

MAX_FILE_BYTES = 50 * 10**6
_ENCODINGS = ["utf_8", "utf_16", "cp1252", "latin_1"]


def text_of(path: Path) -> str:
    """Raises ValueError with the cause. Every line ends with \\n."""
    from charset_normalizer import from_bytes

    try:
        with path.open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise ValueError(f"It cannot be read: {error.strerror}") from None
    if len(content) > MAX_FILE_BYTES:
        raise ValueError(f"It is larger than the limit of {MAX_FILE_BYTES // 10**6} MB")
    # Code has so many symbols that the usual threshold would take it for a wrong decoding.
    decoded = from_bytes(content, threshold=float("inf"), cp_isolation=_ENCODINGS).best()
    return re.sub(r"\r\n?", "\n", str(decoded or "").removeprefix("\ufeff"))


def words_of(name: str) -> list[str]:
    """Without letter case, accents or punctuation."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return re.findall(r"[^\W_]+", "".join(c for c in letters if not unicodedata.combining(c)))


def key_of(name: str) -> str:
    """The same for all the ways to type a name or an id. A spreadsheet drops leading zeros."""
    return "".join(words_of(name)).lstrip("0")


def natural_order(name: str) -> list[tuple[int, str]]:
    """A key that sorts v2 before v10."""
    parts = re.findall(r"\d+|\D+", name.casefold())
    return [(len(part) if part.isdigit() else 0, part) for part in parts]
