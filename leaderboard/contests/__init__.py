"""Contests as people see them: standings, the daily calendar and live races."""
