"""A real `freecell serve` process."""

import os
import subprocess
import sys
import time
from pathlib import Path

from tests.support.processes import free_port, is_listening, wait_until

ROOT = Path(__file__).parents[2]
MANAGE = (sys.executable, str(ROOT / "manage.py"))
# The same, without the third of a second that each password takes.
QUICK_HASHING = (
    sys.executable,
    "-c",
    "from django.contrib.auth import hashers; hashers.PBKDF2PasswordHasher.iterations = 1000\n"
    f"import sys; sys.path.insert(0, {str(ROOT)!r})\n"
    "from freecell_site.cli import main; main()",
)
# Shared by every server that tests start, so that the kernels compile once.
KERNEL_CACHE = ROOT / ".numba_cache"


def clock_at(seconds):
    """The arguments for a `Server` whose clock now reads that many seconds since the epoch."""
    script = sys.executable, "-m", "tests.support.shifted_clock"
    return {"script": script, "PYTHONPATH": str(ROOT), "CLOCK_SHIFT": str(seconds - time.time())}


class Server:
    def __init__(self, data_dir, script=MANAGE, options=(), **env):
        self.data_dir = Path(data_dir)
        self.data_dir.mkdir(parents=True, exist_ok=True)
        self.script, self.options = script, options
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log_path = self.data_dir / f"server-{self.port}.log"
        self.env = {
            **os.environ,
            "FREECELL_DATA_DIR": str(self.data_dir),
            "FREECELL_RATE_LIMITS": "off",
            "DATABASE_URL": "",
            "REDIS_URL": "",
            "NUMBA_CACHE_DIR": str(KERNEL_CACHE),
            **env,
        }
        self.process = None

    def start(self):
        with self.log_path.open("a") as log:
            self.process = subprocess.Popen(
                [*self.script, "serve", "--port", str(self.port), *self.options],
                env=self.env,
                cwd=self.data_dir,
                stdout=log,
                stderr=log,
            )
        wait_until(lambda: self.process.poll() is not None or is_listening(self.port), "the server")
        assert self.process.poll() is None, self.log()
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()

    def manage(self, *arguments):
        """Run another command on the same data."""
        return subprocess.run(
            [*self.script, *arguments], env=self.env, capture_output=True, text=True, timeout=300
        )

    def log(self):
        return self.log_path.read_text()

    def __enter__(self):
        return self.start()

    def __exit__(self, *exception):
        self.kill()
