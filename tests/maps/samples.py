"""One small map, written as Domination and as Conquest would write it."""

import io
import zipfile

import shapely
from PIL import Image, ImageDraw

from risk_widget.drawing.artwork import polylines
from risk_widget.engine.board import artwork_of

# Three territories in a row, and an island.
BOXES = {
    "Old Mill": (10, 10, 90, 110),
    "Ferry": (93, 10, 133, 110),
    "Market": (136, 10, 216, 110),
    "Isle": (260, 40, 300, 80),
}
NEIGHBORS = {
    "Old Mill": ("Ferry",),
    "Ferry": ("Old Mill", "Market"),
    "Market": ("Ferry", "Isle"),
    "Isle": ("Market",),
}
DOMINATION = """\
; by A. Person
name Two Shores
[files]
pic shores_pic.png
map shores_map.gif
crd shores.cards
[continents]
West_Bank 2 yellow
East_Bank 1 #00ff00
[countries]
1 Old_Mill 1 50 60
2 Ferry 1 113 60
3 Market 2 176 60
4 Isle 2 280 60
[borders]
1 2
2 1 3
3 2 4
4 3
"""
CONQUEST = """\
[Map]
author=A. Person
image=shores.bmp
[Continents]
West Bank=2
East Bank=1
[Territories]
Old Mill,50,60,West Bank,Ferry
Ferry,113,60,West Bank,Old Mill,Market
Market,176,60,East Bank,Ferry,Isle
Isle,280,60,East Bank,Market
"""


def encoded(image, kind, **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def painted(sea, colors, boxes=BOXES):
    image = Image.new("RGB", (320, 120), sea)
    for box, color in zip(boxes.values(), colors, strict=False):
        ImageDraw.Draw(image).rectangle(box, color)
    return image


def white_land(boxes=BOXES, white=(255, 255, 255)):
    return encoded(painted("navy", [white] * 4, boxes).quantize(), "BMP")


def index_image(levels=(1, 2, 3, 4), **options):
    """Its palette is in another order than its grey levels."""
    image = painted("white", [(level,) * 3 for level in levels]).quantize()
    return encoded(image, "GIF", **options)


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(file := io.BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def drawn(board):
    """Each territory's outline as a shape."""
    return {
        name: shapely.make_valid(
            shapely.MultiPolygon([shapely.Polygon(ring) for ring in polylines(land.outline)])
        )
        for name, land in artwork_of(board).territories.items()
    }


def is_traced(board):
    """Whether the drawing has the proportions of the boxes."""
    areas = {name: shape.area for name, shape in drawn(board).items()}
    return 1.8 < areas["Old Mill"] / areas["Ferry"] < 2.1 < areas["Ferry"] / areas["Isle"] < 2.9
