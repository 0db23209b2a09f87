"""All that compiled code is built from, the modules of its constants included."""

import hashlib

from ....files import PACKAGE

COMPILED_SOURCES = ("engine/core/**/*.py", "bots/core/**/*.py", "odds/standard.py")

_PATHS = sorted(path for pattern in COMPILED_SOURCES for path in PACKAGE.glob(pattern))
SOURCE_HASH = hashlib.sha256(b"".join(path.read_bytes() for path in _PATHS)).hexdigest()
