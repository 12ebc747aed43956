"""One format for backing up, restoring, and moving between SQLite and PostgreSQL."""
