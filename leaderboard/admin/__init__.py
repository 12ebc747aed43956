"""Django admin for moderators. Importing a module registers its pages."""

from leaderboard.admin import bans, wins

__all__ = ["bans", "wins"]
