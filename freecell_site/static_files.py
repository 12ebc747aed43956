"""Static files are hashed and compressed into the data directory, so there is no build step."""

import hashlib
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command
from servestatic.storage import CompressedManifestStaticFilesStorage

from freecell_site.data_dir import setup_lock

# Large bundles that libraries ship and no page of ours loads.
UNUSED = ["redoc", "rest_framework", ".*"]


class HashedModulesStorage(CompressedManifestStaticFilesStorage):
    support_js_module_import_aggregation = True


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
