"""An error in a bot, as its author needs to see it."""

import traceback
from pathlib import Path

from ...files import PACKAGE
from .watchdog import Overtime

_LONGEST_MESSAGE = 500
_MOST_FRAMES = 20


def described(error: BaseException) -> tuple[str, str]:
    """An error as one line, and as a traceback that starts in the bot's own code."""
    is_late = isinstance(error, Overtime)
    line = f"{'TimeoutError' if is_late else type(error).__name__}: {error}"[:_LONGEST_MESSAGE]
    stack = error.stack if isinstance(error, Overtime) else None
    frames = list(stack or traceback.extract_tb(error.__traceback__))
    is_ours = [Path(frame.filename).is_relative_to(PACKAGE) for frame in frames]
    # A stuck thread's stack begins with the frames that started it.
    entered = is_ours.index(True) if True in is_ours else 0
    own = [f for f, ours in zip(frames[entered:], is_ours[entered:], strict=True) if not ours]
    return storable(line), storable("".join(traceback.format_list(own[-_MOST_FRAMES:])) + line)


def storable(text: str) -> str:
    """A file's name may hold bytes that are no text."""
    return text.encode(errors="backslashreplace").decode()
