"""Live races: the lobby, and everyone's progress."""
