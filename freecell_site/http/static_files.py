"""Static files are joined, hashed and compressed into the data directory: no build step."""

import hashlib
import logging
import os
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command
from servestatic.storage import CompressedManifestStaticFilesStorage

from freecell_site.joining import CannotJoin, join
from freecell_site.operations.data_dir import setup_lock

logger = logging.getLogger(__name__)

# Large bundles that libraries ship and no page of ours loads.
UNUSED = ["redoc", "rest_framework", ".*"]
# What a first visit waits for. Each is served with all that it imports.
JOINED = ["frontend/pages/game/game-page.js", "frontend/pages/game/game-page.css"]


class HashedModulesStorage(CompressedManifestStaticFilesStorage):
    support_js_module_import_aggregation = True

    def post_process(self, paths: dict[str, Any], *args: Any, **options: Any) -> Any:
        def read(name: str) -> str:
            source, path = paths[os.path.normpath(name)]  # Windows lists them with backslashes
            return Path(source.path(path)).read_text("utf-8")

        for entry in JOINED:
            try:
                Path(self.path(entry)).write_text(join(entry, read), "utf-8")
            except CannotJoin as reason:
                logger.warning("%s is served unjoined, and loads slowly: %s", entry, reason)
            else:
                paths[os.path.normpath(entry)] = self, entry
        return super().post_process(paths, *args, **options)


def collect_if_changed() -> None:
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
