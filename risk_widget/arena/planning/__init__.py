"""What is settled before a tournament begins: its settings, seeds and line-ups."""
