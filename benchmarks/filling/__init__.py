"""Scripts that fill the configured database. `benchmarks.databases` runs them."""

import os

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "freecell_site.settings"
django.setup()
