"""The event table: its one writer, its readers, and the tables derived from it."""
