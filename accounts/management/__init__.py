"""The management commands for accounts."""
