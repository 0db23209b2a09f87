"""The whole world game. docs/campaign-rules.md has the rules that the numbers here refer to."""
