"""Bringing a draft's drawing up to date. What an edit has not touched stays where it was."""

import numpy as np
import shapely
from msgspec.structs import replace

from ...drawing.space import MARKER, Array, boxes_around
from ...drawing.titles import Title, title_box
from ...maps.cartography.composing import Ground, Kept, composed
from ...maps.cartography.geometry import shape_of
from ...maps.cartography.names import Place, name_box
from .draft import Draft


def redraw(draft: Draft) -> None:
    old, names = draft.artwork, list(draft.neighbors)
    if names:
        lands = np.array([draft.shapes[name] for name in names])
        markers = np.array([draft.markers[name] for name in names])
        every = np.ones(len(names), bool)
        ground = Ground(lands, every & draft.has_discs, markers, every, old.size)
        new = composed(draft, ground, _kept(draft))
    else:
        new = Draft.blank(old.size).artwork
    draft.artwork, draft.reshaped = replace(new, backdrop=old.backdrop, credit=old.credit), set()


def _kept(draft: Draft) -> Kept:
    art, unchanged = draft.artwork, draft.shapes.keys() - draft.reshaped
    settled = {
        name: Place(land.marker, land.label, land.lines, land.offshore)
        for name, land in art.territories.items()
        if name in unchanged and land.marker == draft.markers[name]
    }
    moved = np.array([at for name, at in draft.markers.items() if name not in settled])
    new_markers = [shapely.box(*box) for box in boxes_around(moved.reshape(-1, 2), 2 * MARKER)]
    new_land = [draft.shapes[name] for name in draft.shapes.keys() - unchanged]
    markers, either = shapely.STRtree(new_markers), shapely.STRtree([*new_markers, *new_land])

    def is_clear(box: Array, obstacles: shapely.STRtree) -> bool:
        return not len(obstacles.query(shapely.box(*box), "intersects"))

    titles = {
        name: Title(coast.label, coast.lines or [name.upper()], coast.pill)
        for name, coast in art.continents.items()
        if name in draft.continents
        and {*coast.territories} <= {*draft.continents[name].territories}
    }
    return Kept(
        {
            n: p
            for n, p in settled.items()
            if is_clear(name_box(p), either if p.offshore else markers)
        },
        [route for route in art.routes if unchanged.issuperset(route.ends)],
        {name: title for name, title in titles.items() if is_clear(title_box(title), either)},
        None if draft.reshaped else shape_of(art.shelf),
    )
