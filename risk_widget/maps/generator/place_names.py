"""Invented names. Those of one continent end alike, as if they came from one language."""

from collections.abc import Sequence
from itertools import cycle

from numpy.random import Generator

_STEMS = """
    Al Am Ar Bel Bor Bran Cal Cor Dor Dren Dun El Er Fal Fen Gal Gar Hal Hel Il Jar Kel Kor Lan Lor
    Mar Mer Nar Nor Ol Or Pel Quen Ral Ren Sal Sel Tal Thal Tor Ul Val Ver Wen Yar Zan
""".split()  # noqa: SIM905
_ENDINGS = [
    "mark holm gard vik stad heim",
    "essa ona enza ino etta ento",
    "wick ford mere ton moor bury",
    "ovia insk ovka itsa ezno avia",
    "abad kand istan uz pur esh",
    "os ythe opia akis eum yra",
    "ac mont ville court elle igny",
    "umba ongo ala eki ando iri",
]
_CONTINENT_ENDINGS = ["andia", "antis", "ania", "oria", "alia", "unia"]


def place_names(sizes: Sequence[int], rng: Generator) -> dict[str, list[str]]:
    """For each size, a continent's name and that many of territories. No two are the same."""
    languages = cycle(rng.permutation(_ENDINGS).tolist())
    # In turn, so that only names far apart share one.
    stems = cycle(map(str, rng.permutation(_STEMS)))
    taken: set[str] = set()

    def invented(endings: list[str]) -> str:
        while True:
            stem, ending = next(stems), endings[rng.integers(len(endings))]
            stutters = stem[-2:].lower() in ending[:3] or stem[-1] == ending[0]
            if not stutters and stem + ending not in taken:
                taken.add(stem + ending)
                return stem + ending

    return {
        invented(_CONTINENT_ENDINGS): [invented(endings.split()) for _ in range(size)]
        for size, endings in zip(sizes, languages, strict=False)
    }
