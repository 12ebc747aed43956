"""The server bundles, hashes and compresses its static files itself, so there is no build step."""

import hashlib
import os
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command
from servestatic.storage import CompressedManifestStaticFilesStorage

from freecell_site.http.bundling import bundle
from freecell_site.operations.data_dir import setup_lock

# Libraries ship these large files, and no page of ours loads them.
UNUSED = ["redoc", "rest_framework", ".*"]
# A file whose name ends like this is served as one bundle with all that it imports.
BUNDLED = ("-page.js", "-page.css", "solver-worker.js")


class BundlingStorage(CompressedManifestStaticFilesStorage):
    """This storage writes each page's bundle before Django hashes the collected files."""

    def post_process(self, paths: dict[str, Any], *args: Any, **options: Any) -> Any:
        def read(name: str) -> str:
            source, path = paths[os.path.normpath(name)]  # Windows lists them with backslashes
            return Path(source.path(path)).read_text("utf-8")

        bundled = [name for name in paths if name.endswith(BUNDLED)]
        for name in bundled:
            Path(self.path(name)).write_text(bundle(Path(name).as_posix(), read), "utf-8")
        paths |= {name: (self, name) for name in bundled}
        return super().post_process(paths, *args, **options)


def collect_if_changed() -> None:
    """Collects the static files into the data directory, unless it already has these ones."""
    stamp = settings.DATA_DIR / "static" / f".{_fingerprint()}"
    with setup_lock(settings.DATA_DIR):
        if not stamp.exists():
            call_command(
                "collectstatic", interactive=False, clear=True, verbosity=0, ignore_patterns=UNUSED
            )
            stamp.touch()


def _fingerprint() -> str:
    digest = hashlib.sha256()
    for finder in get_finders():
        for name, storage in sorted(finder.list(UNUSED), key=lambda found: found[0]):
            status = Path(storage.path(name)).stat()
            digest.update(f"{name} {status.st_size} {status.st_mtime_ns}".encode())
    return digest.hexdigest()
