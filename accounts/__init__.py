"""Users, guests, their tokens and preferences, and the limits on what each may use."""
