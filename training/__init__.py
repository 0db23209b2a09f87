"""Self-play that makes the weights in risk_widget/bots/."""
