"""What keeps one visitor from taking too much: limits, quotas and shares of processor time."""
