"""Our FreeCell solver, and the advice built on it. `search.Solver` is the way in.

Importing `search` loads Numba, which a web process should not: it uses `process` instead.
"""
