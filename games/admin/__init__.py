"""The admin's pages of games and events. Importing a module registers its pages."""

from games.admin import history

__all__ = ["history"]
