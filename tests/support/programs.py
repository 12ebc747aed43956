"""The outside programs that tests and benchmarks drive."""

import os
import shutil
from pathlib import Path

import pytest

DEBIAN_PACKAGES = {
    "caddy": "caddy",
    "chromium": "chromium",
    "docker-compose": "docker-compose",
    "fc-solve": "freecell-solver-bin",
    "firefox-esr": "firefox-esr",
    "freecell-solver-range-parallel-solve": "freecell-solver-bin",
    "git": "git",
    "initdb": "postgresql",
    "nc": "netcat-openbsd",
    "node": "nodejs",
    "pg_isready": "postgresql",
    "pgbouncer": "pgbouncer",
    "postgres": "postgresql",
    "redis-cli": "redis-server",
    "redis-server": "redis-server",
    "WebKitWebDriver": "webkit2gtk-driver",
    "Xvfb": "xvfb",
}
# Debian keeps these off root's PATH.
OTHER_FOLDERS = [
    "/usr/games",
    "/usr/sbin",
    *sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin"))),
]


def require(program):
    """Its path. Where it is missing the test skips, except under CI, where it fails."""
    if path := shutil.which(program, path=os.pathsep.join([os.environ["PATH"], *OTHER_FOLDERS])):
        return path
    advice = f"{program} is missing: apt-get install {DEBIAN_PACKAGES[program]}"
    return pytest.fail(advice) if os.environ.get("CI") else pytest.skip(advice)
