"""The pages of the leaderboards, the profile and the map of deals. All work without JavaScript."""
