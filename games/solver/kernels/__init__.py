"""The searches, compiled by Numba. docs/developers/solver.md explains the design."""
