"""The pages of the leaderboards and the profile. Both work without JavaScript."""
