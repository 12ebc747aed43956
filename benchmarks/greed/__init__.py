"""One address does the worst that we can devise, while a player elsewhere plays on."""
