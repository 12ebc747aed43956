"""Who is playing: users, guests and their tokens."""
