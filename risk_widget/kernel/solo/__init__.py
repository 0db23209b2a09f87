"""Games against bots, whose referee runs in this kernel."""
