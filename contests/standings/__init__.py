"""How the entrants of a contest did."""
