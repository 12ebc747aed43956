"""Puzzles: positions that can be won and are easy to lose."""
