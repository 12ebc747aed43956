"""The insights on the profile."""
