"""The lessons: what one is made of, and a file for each course."""
