"""The course of lessons and the help page."""
