"""Measurements against targets. Run each as `python -m benchmarks.NAME`."""
