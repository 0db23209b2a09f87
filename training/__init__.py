"""Self-play that makes risk_widget/bots/weights.json."""
