"""Django admin for curators. Importing a module registers its pages."""

from games.admin import collections, deals, history, home, searches

__all__ = ["collections", "deals", "history", "home", "searches"]
