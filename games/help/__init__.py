"""The solver's help with a game: Curio's hints, reviews, and who may analyse."""
