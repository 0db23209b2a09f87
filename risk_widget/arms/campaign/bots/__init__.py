"""Bots that play a campaign."""
