"""The page that replays and reviews a game."""
