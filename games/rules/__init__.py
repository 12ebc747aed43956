"""The rules of FreeCell, as pure functions over immutable values."""
