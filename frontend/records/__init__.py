"""The leaderboards and the profile. Both are whole without script."""
