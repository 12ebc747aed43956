"""The real settings, kept away from the developer's own data."""

import atexit
import os
import shutil
import tempfile
from pathlib import Path

os.environ["FREECELL_DATA_DIR"] = tempfile.mkdtemp(prefix="freecell-tests-")
atexit.register(shutil.rmtree, os.environ["FREECELL_DATA_DIR"], ignore_errors=True)
os.environ["DATABASE_URL"] = os.environ.get("FREECELL_TEST_DATABASE_URL", "")
# Shared with every server that the tests start, so that the kernels compile once.
os.environ["NUMBA_CACHE_DIR"] = str(Path(__file__).parents[1] / ".numba_cache")
os.environ["REDIS_URL"] = ""
os.environ["FREECELL_RATE_LIMITS"] = "off"

from freecell_site.settings import *  # noqa: F403
from freecell_site.settings import DATA_DIR, DATABASE, STORAGES

if DATABASE["ENGINE"].endswith("sqlite3"):
    # A file, not memory, so that the writer's thread meets the same locks as in production.
    DATABASE["TEST"] = {"NAME": DATA_DIR / "test.db"}
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
