"""FreeCell itself: rules, event streams and the edges that serve them."""
