"""What an operator works with: configuration, health, logs, metrics, mail and backups."""
