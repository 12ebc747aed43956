"""Work done away from the moves: in the worker, the side process or the solver's processes."""
