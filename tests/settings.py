"""The real settings, kept away from the developer's own data."""

import atexit
import os
import shutil
import tempfile

from tests.support.server import KERNEL_CACHE

os.environ["FREECELL_DATA_DIR"] = tempfile.mkdtemp(prefix="freecell-tests-")
atexit.register(shutil.rmtree, os.environ["FREECELL_DATA_DIR"], ignore_errors=True)
os.environ["DATABASE_URL"] = os.environ.get("FREECELL_TEST_DATABASE_URL", "")
os.environ["NUMBA_CACHE_DIR"] = str(KERNEL_CACHE)
os.environ["REDIS_URL"] = ""
os.environ["FREECELL_RATE_LIMITS"] = "off"

from freecell_site.settings import *  # noqa: F403
from freecell_site.settings import DATA_DIR, DATABASE, STORAGES

if DATABASE["ENGINE"].endswith("sqlite3"):
    # A file, not memory, so that the writer's thread meets the same locks as in production.
    DATABASE["TEST"] = {"NAME": DATA_DIR / "test.db"}
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
# The real hasher would only take time here. Servers from `start_server` keep it.
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
