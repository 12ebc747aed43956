"""Contests: one deal, one attempt each, and no help."""
