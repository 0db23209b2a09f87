"""The errors that callers catch."""


class IllegalAction(ValueError):
    """An action that the rules do not allow. The game is unchanged."""


class BadRecord(ValueError):
    """A saved game that cannot be read."""
