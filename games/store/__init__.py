"""Storage of games: the event table, its writer and readers, and the tables derived from it."""
