"""The PostgreSQL backend. Django looks for its `base` module."""
