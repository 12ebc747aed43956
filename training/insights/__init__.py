"""Studies the games that players have finished, and says what they show."""
