"""The JSON that the socket and REST share."""
