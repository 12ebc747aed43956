"""Playing: the games held in memory, starting them, and who may see them."""
