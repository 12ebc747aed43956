"""The daily contests, one for each rated difficulty."""
