"""Moderation of the names and titles that players write and others see."""
