"""Fills a running site with one of everything that it stores, for `tools.freeze_format`."""
