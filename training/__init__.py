"""Learning to play: the lessons."""
