"""What every HTTP request passes through before its view."""
