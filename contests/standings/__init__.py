"""Standings: a contest's entrants, with their results and ranks."""
