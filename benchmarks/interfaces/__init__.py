"""Every feature through every interface, on a new database and on a large one."""
