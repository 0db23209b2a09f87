"""Pages that need no kernel and no network: a replay, and a tournament's site."""
