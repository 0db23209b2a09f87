"""What an isolated bot has printed, and what was noticed of it."""

from dataclasses import dataclass

LONGEST_ENTRY, _LONGEST_LOG = 20_000, 200_000
_FULL = "\n[The log is full.]\n"


@dataclass
class BotLog:
    text: str = ""
    searches: int = 0  # the games in which it called the built-in search

    def write(self, text: str) -> None:
        if len(self.text) <= _LONGEST_LOG:
            self.text += text
            if len(self.text) > _LONGEST_LOG:
                self.text = self.text[:_LONGEST_LOG] + _FULL

    def add(self, later: "BotLog") -> None:
        self.write(later.text)
        self.searches += later.searches
