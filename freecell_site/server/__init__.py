"""Daphne as `serve` runs it. No other package touches Daphne's or Twisted's internals."""
