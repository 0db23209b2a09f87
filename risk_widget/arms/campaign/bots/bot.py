"""The bot that plays a whole campaign."""

from .baseline import BaselineBot


class CampaignBot(BaselineBot):
    """It plays every phase. A subclass can override any of them."""
