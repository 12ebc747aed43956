"""What lets the board, the lessons and the help open with no server."""
