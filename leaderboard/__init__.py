"""Results, personal records and leaderboards, and the moderation of them."""
