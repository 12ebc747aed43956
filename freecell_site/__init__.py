"""Settings, routing and the `freecell` command: what ties the apps into one site."""
