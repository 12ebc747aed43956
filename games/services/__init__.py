"""Use cases. The edges parse a request, call one of these, and answer."""
