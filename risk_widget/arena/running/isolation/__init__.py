"""Each bot in a process of its own, which is sent only that bot's views."""
