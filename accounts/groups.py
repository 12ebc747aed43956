"""The names of the site's permission groups."""

CURATORS = "Curators"
