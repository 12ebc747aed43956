"""The solver's help with a game: Curio's hints, and reviews."""
