"""Django admin for curators. Importing a module registers its pages."""

from curation.admin import collections, deals, home, searches

__all__ = ["collections", "deals", "home", "searches"]
