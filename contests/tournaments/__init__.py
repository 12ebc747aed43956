"""Tournaments: several sealed deals, played in order between a start and a close."""
