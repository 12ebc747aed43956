"""Results and records, all derived from events."""
