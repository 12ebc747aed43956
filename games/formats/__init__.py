"""Boards and solutions as text: what people paste, and what the site exports."""
