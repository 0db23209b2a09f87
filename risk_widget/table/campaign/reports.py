"""What came of the latest turns: a report for each battle, capture, raid and roll for research."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise

from ...arms import Event
from ...arms.campaign.board import TURN_ORDER
from ...arms.units import in_words
from .messages import TurnReport

_HEADLINES = ("battle", "capture", "neutral", "retreat", "raid", "rocket", "research", "unplaced")
_FROM_THE_AIR = ("raid", "rocket")  # reported apart from a battle in the same place
_DETAILS = ("plunder", "withdrawal", "development")
_EFFECTS = {
    "jet power": "Fighters defend better.",
    "rockets": "Each turn an AA gun can fire at a complex within three places.",
    "super submarines": "Submarines attack better.",
    "long-range aircraft": "Planes fly two places further.",
    "industrial technology": "Every unit costs less.",
    "heavy bombers": "Bombers roll three dice when they attack.",
}


def _latest_turns(events: Sequence[Event]) -> Iterator[Sequence[Event]]:
    """This one, and the four before it."""
    starts = (n for n in reversed(range(len(events))) if events[n].kind == "turn")
    edges = [len(events), *islice(starts, len(TURN_ORDER))]
    return (events[start:end] for start, end in pairwise(reversed(edges)))


def _detail(events: Sequence[Event]) -> str:
    lost: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for event in events:
        if event.kind == "loss":
            lost[event.power].subtract(event.units)
    sentences = [f"{power} lost {in_words(units)}." for power, units in lost.items()]
    for event in events:
        if event.kind in _DETAILS and event.text:
            effects = [words for name, words in _EFFECTS.items() if event.text.endswith(name)]
            sentences += [f"{event.text}.", *effects]
    return " ".join(sentences)


def _report(turn: Event, events: Sequence[Event]) -> TurnReport:
    """A capture is the headline, or else the last thing to happen."""
    headlines = [event for event in events if event.kind in _HEADLINES]
    headline = max(reversed(headlines), key=lambda e: e.kind == "capture", default=events[0])
    return {
        "seat": TURN_ORDER.index(turn.power),
        "place": headline.place,
        "title": headline.text,
        "detail": _detail([event for event in events if event is not headline]),
        "is_capture": headline.kind == "capture",
    }


def reports_of(events: Sequence[Event]) -> list[TurnReport]:
    reports = []
    for turn, *later in _latest_turns(events):
        by_place: dict[tuple[str | None, bool], list[Event]] = {}
        for event in later:
            if event.kind in (*_HEADLINES, *_DETAILS, "loss"):
                by_place.setdefault((event.place, event.kind in _FROM_THE_AIR), []).append(event)
        reports += [_report(turn, each) for each in by_place.values()]
    return reports
