"""An error in a bot, as its author needs to see it."""

import traceback
from pathlib import Path

from ...files import PACKAGE

_LONGEST_MESSAGE = 500
_MOST_FRAMES = 20


class BotFailed(Exception):
    """A failure in a bot's own process, after so many `seconds` of thought."""

    def __init__(self, line: str, traceback: str, seconds: float) -> None:
        super().__init__(line)
        self.traceback, self.seconds = traceback, seconds


def described(error: BaseException) -> tuple[str, str]:
    """An error as one line, and as a traceback that starts in the bot's own code."""
    if isinstance(error, BotFailed):
        return str(error), error.traceback
    line = storable(f"{type(error).__name__}: {error}"[:_LONGEST_MESSAGE])
    return line, own_frames(traceback.extract_tb(error.__traceback__)) + line


def own_frames(frames: traceback.StackSummary) -> str:
    is_ours = [Path(frame.filename).is_relative_to(PACKAGE) for frame in frames]
    # A stuck process's stack begins with the frames that started it.
    entered = is_ours.index(True) if True in is_ours else 0
    own = [f for f, ours in zip(frames[entered:], is_ours[entered:], strict=True) if not ours]
    return storable("".join(traceback.format_list(own[-_MOST_FRAMES:])))


def storable(text: str) -> str:
    """A file's name may hold bytes that are no text."""
    return text.encode(errors="backslashreplace").decode()
