"""A game as a stream of events. Pure: the caller brings the time and keeps the events."""
