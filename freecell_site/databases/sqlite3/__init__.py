"""The SQLite backend. Django looks for its `base` module."""
