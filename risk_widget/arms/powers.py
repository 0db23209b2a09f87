"""The five powers, their boxes of pieces, and what the expansion adds to the opening."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ..drawing.charts import Bar, Chart
from ..drawing.report import DataFrame, Facts, Report, data_frame
from ..inputs import folded, instance, listed, named, printable_name, whole
from .names import ByName
from .units import (
    MOST_OF_A_TYPE,
    STANDARD,
    Rules,
    Units,
    checked_rules,
    counted,
    in_words,
    unit_name,
)


class Power(NamedTuple):
    team: str
    color: str


POWERS: Mapping[str, Power] = ByName(
    {
        "USSR": Power("Allies", "red"),
        "Germany": Power("Axis", "gray"),
        "UK": Power("Allies", "blue"),
        "Japan": Power("Axis", "yellow"),
        "USA": Power("Allies", "green"),
    }
)
BOX: Mapping[str, int] = ByName({"cavalry": 12, "trooper": 40, "artillery": 8})
_CHART_COLORS = {
    "red": "#cf5138",
    "gray": "#8d8d8d",
    "blue": "#3f83d9",
    "yellow": "#f6b80f",
    "green": "#35a88c",
}


class Addition(NamedTuple):
    """`basis` says whether the source states the place, it can be derived, or we chose it."""

    power: str
    territory: str
    unit: str
    number: int = 1
    basis: str = "chosen"


ADDITIONS = (
    Addition("USSR", "Russia", "trooper", 1, "stated"),
    Addition("USSR", "Soviet Far East", "trooper", 1, "stated"),
    Addition("USSR", "Russia", "cavalry"),
    Addition("USSR", "Russia", "artillery"),
    Addition("USSR", "Yakut", "cavalry"),
    Addition("Germany", "Germany", "trooper", 2, "stated"),
    Addition("Germany", "Ukraine", "cavalry", 1, "stated"),
    Addition("Germany", "Libya", "cavalry"),
    Addition("Germany", "Germany", "cavalry", 2),
    Addition("Germany", "Germany", "artillery"),
    Addition("Germany", "Western Europe", "artillery"),
    Addition("UK", "United Kingdom", "trooper", 1, "stated"),
    Addition("UK", "India", "trooper", 1, "stated"),
    Addition("UK", "Egypt", "cavalry", 1, "derived"),
    Addition("UK", "United Kingdom", "artillery"),
    Addition("Japan", "Japan", "trooper", 1, "stated"),
    Addition("Japan", "Manchuria", "trooper", 1, "stated"),
    Addition("Japan", "Manchuria", "cavalry", 1, "stated"),
    Addition("Japan", "Japan", "artillery"),
    Addition("USA", "Eastern USA", "trooper", 2),
    Addition("USA", "Western USA", "trooper", 2),
)


class Opening(Report):
    """The units that are added to the base game's opening (31)."""

    def __init__(self, additions: Iterable[Addition] = ADDITIONS, rules: Rules = STANDARD) -> None:
        self.rules = checked_rules(rules)
        given = listed(additions, "additions", MOST_OF_A_TYPE, 0)
        self.additions = tuple(map(self._checked, given))

    def _checked(self, given: object) -> Addition:
        given = instance(given, Addition, "An addition is an rw.arms.Addition")
        return given._replace(
            power=named(given.power, POWERS, "power"),
            territory=printable_name(given.territory, "territory").strip(),
            unit=unit_name(self.rules, given.unit),
            number=whole(given.number, "An addition's number", 1, MOST_OF_A_TYPE),
        )

    def units(self, whose: str) -> Units:
        """Those of a power, or of "Allies" or "Axis"."""
        whose = named(whose, [*POWERS, "Allies", "Axis"], "power or team")
        counts: Counter[str] = Counter()
        for each in self.additions:
            counts[each.unit] += each.number * (whose in (each.power, POWERS[each.power].team))
        return counted(self.rules, counts, "additions")

    def cost(self, whose: str) -> int:
        return self.rules.cost(self.units(whose))

    def box(self, power: str) -> Units:
        """The pieces that a power has left once its additions are on the board."""
        placed = self.units(named(power, POWERS, "power"))
        return {name: max(pieces - placed.get(name, 0), 0) for name, pieces in BOX.items()}

    def moved(self, unit: str, source: str, target: str, power: str | None = None) -> "Opening":
        """This opening with one unit somewhere else, and given to `power` if that is named."""
        unit = unit_name(self.rules, unit)
        places = [each.territory for each in self.additions if each.unit == unit]
        source = folded(named(source, places, f"territory with added {unit}"))
        additions = list(self.additions)
        old = next(a for a in additions if (a.unit, folded(a.territory)) == (unit, source))
        additions[additions.index(old)] = old._replace(number=old.number - 1)
        additions.append(Addition(power or old.power, target, unit))
        return Opening([each for each in additions if each.number], self.rules)

    def frame(self) -> DataFrame:
        return data_frame(self.additions, *Addition._fields)

    def _title(self) -> str:
        allies, axis = self.cost("Allies"), self.cost("Axis")
        return f"The opening additions: {allies} IPC for the Allies, and {axis} for the Axis"

    def _note(self) -> str:
        return f"Each power's box has {in_words(BOX)}. frame() says where the additions stand."

    def _facts(self) -> Facts:
        return [(f"{name} ({p.color})", in_words(self.units(name))) for name, p in POWERS.items()]

    def _chart(self) -> Chart:
        total = self.cost("Allies") + self.cost("Axis") or 1
        bars = [
            Bar(name, self.cost(name) / total, _CHART_COLORS[p.color]) for name, p in POWERS.items()
        ]
        return Chart(bars, "Share of the additions' cost", "Share")


def checked_opening(opening: object) -> Opening:
    given = Opening() if opening is None else opening
    return instance(given, Opening, "opening must be an rw.arms.Opening")
