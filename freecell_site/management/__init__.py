"""The management commands that run and look after the site."""
