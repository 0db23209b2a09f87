"""Finding the map among some files, and the files that go with it."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from ...inputs import folded, shown, some
from .kinds import MAPS, Kind, kind_of
from .sources import File, as_path, in_zips, limited

_WHAT_IS_READ = (
    "A map of Domination has a [countries] section, and one of Conquest has [Territories]. "
    "GeoJSON and .riskmap files can be loaded too"
)


class SeveralMaps(ValueError):
    """There is more than one map to load. `choose=` takes any of the `names`."""

    def __init__(self, message: str, names: Iterable[str] = ()) -> None:
        super().__init__(message)
        self.names = list(names)


class Found(NamedTuple):
    file: File
    kind: Kind
    others: Callable[[], Iterable[File]]
    svg: File | None

    def companion(self, named: str) -> File | None:
        """The file that the map names, in any case. One in the map's own folder comes first."""
        name, folder = as_path(named.strip('"')).name, self.file.path.parent
        found = [file for file in self.others() if folded(file.path.name) == folded(name)]
        found.sort(key=lambda file: (file.path.parent != folder, file.path.name != name))
        return found[0] if found else None


def find_map(
    files: list[File], choose: str | None, beside: Callable[[], Iterable[File]] | None = None
) -> Found:
    """`beside` lists the files that may be companions, if they are not among `files`."""
    kinds = {file: kind_of(file) for file in files}
    zips = [file for file in files if kinds[file] is Kind.ZIP]
    if zips and not any(kind in MAPS for kind in kinds.values()):
        kinds |= {file: kind_of(file) for file in limited(in_zips(zips))}
        beside = None
    maps = {file: kind for file, kind in kinds.items() if kind and kind in MAPS}
    svgs = [file for file in kinds if kinds[file] is Kind.SVG]
    if not maps and svgs:
        raise ValueError("an SVG has no borders or bonuses, so it can only be a map's artwork")
    if not maps:
        raise ValueError(f"no map was found in it. {_WHAT_IS_READ}")
    file = _chosen(list(maps), choose)
    if len(maps) > 1 or len(svgs) > 1:
        svgs = [svg for svg in svgs if folded(svg.path.stem) == folded(file.path.stem)]
    return Found(file, maps[file], beside or kinds.keys, svgs[0] if svgs else None)


def _chosen(maps: list[File], choose: str | None) -> File:
    matching = maps
    if choose is not None:
        wanted = str(as_path(choose))
        matching = [file for file in maps if str(file.path) == wanted][:1] or [
            file
            for file in maps
            if folded(wanted) in map(folded, (str(file.path), file.path.name, file.path.stem))
        ]
    if len(matching) == 1:
        return matching[0]
    names = [str(file.path) for file in matching or maps]
    choices = some([repr(name) for name in names], 12)
    if not matching:
        raise ValueError(f"it has no map called {shown(choose)}, only {choices}")
    raise SeveralMaps(f"it has {len(names):,} maps, so choose one of {choices}", names)
