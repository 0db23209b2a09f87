"""Telling what a file is from its content."""

import re
from enum import Enum

from ...engine import map_file
from .sources import File

_HEAD_BYTES = 2**17


class Kind(Enum):
    """Each by what gives it away, in the order in which they are tried."""

    ZIP = rb"\A\nPK(\x03\x04|\x05\x06)"
    OURS = rb'\A\s*\{.*"format"\s*:\s*"risk-widget map"'
    GEOJSON = rb'\A\s*\{.*("features"\s*:\s*\[|"FeatureCollection")'
    SVG = rb"\A\s*<(svg\b|[?!].*<(\w+:)?svg\b)"
    LISTED = rb"[\r\n][ \t]*+\[ *(countries|territories) *\]"  # Domination's and Conquest's


MAPS = Kind.OURS, Kind.GEOJSON, Kind.LISTED


def kind_of(file: File) -> Kind | None:
    # Without its mark and its zeros, the ASCII in UTF-16 is plain to see.
    head = file.head(_HEAD_BYTES).lstrip(b"\xef\xbb\xbf\xff\xfe").replace(b"\0", b"")
    for kind in Kind:
        if re.search(kind.value, b"\n" + head, re.IGNORECASE | re.DOTALL):
            return kind
    # A tool that sorts keys puts the format's name after the drawing.
    return Kind.OURS if file.path.suffix.lower() == map_file.SUFFIX else None
