"""The pages of dailies, challenges and races."""
