"""The searches, compiled by Numba. docs/solver.md explains the design."""
