"""What brings people and games in: link previews, the list of games and the import page."""
