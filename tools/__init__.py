"""Programs that make the data files which the package ships. Run as `python -m tools.NAME`."""
