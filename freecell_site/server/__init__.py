"""Daphne as `serve` runs it.

Only this package uses undocumented parts of Daphne, Twisted and Autobahn. pyproject.toml caps their
versions, and `test_server_internals.py` fails if one of those parts changes.
"""
