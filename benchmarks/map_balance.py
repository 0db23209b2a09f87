"""How much the deal decides a game on each built-in map, beside the classic world."""

import argparse

import risk_widget as rw
from risk_widget.maps.balance import Effect, measure

KINDS = {
    "first": "Going first",
    "territory": "Being dealt the best territory",
    "share": "Being dealt most of the best continent",
    "hold": "Holding the best continent early",
}


def cell(effect: Effect | None) -> str:
    if not effect:
        return ""
    rate = f"{effect.win_rate:.0%} ({effect.low:.0%} to {effect.high:.0%})"
    return f"{effect.name} {rate}, {100 * effect.edge:+.1f}".strip()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("maps", nargs="*", default=rw.maps.names())
    parser.add_argument("--games", type=int, default=4000)
    parser.add_argument("--seats", type=int, default=4)
    parser.add_argument("--bot", default="medium")
    parser.add_argument("--seed", type=int, default=2702)
    given = parser.parse_args()
    print("| Map | Rounds |", " | ".join(KINDS.values()), "|\n" + "|---" * (len(KINDS) + 2) + "|")
    for name in given.maps:
        found = measure(name, given.games, given.seats, given.seed, bot=given.bot)
        cells = " | ".join(cell(found.largest(kind)) for kind in KINDS)
        print(f"| `{name}` | {found.rounds:g} | {cells} |", *found.warnings, flush=True)


if __name__ == "__main__":
    main()
