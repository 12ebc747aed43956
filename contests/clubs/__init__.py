"""Clubs: groups with tournaments and a page of their own."""
