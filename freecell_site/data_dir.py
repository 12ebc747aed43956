"""The folder that holds the database, the secret key and the caches."""

import hashlib
import secrets
from pathlib import Path

from filelock import FileLock


def setup_lock(data_dir: Path) -> FileLock:
    """Held while writing to the folder at start-up, since processes may start together."""
    return FileLock(data_dir / "setup.lock")


def secret_key(data_dir: Path) -> str:
    path = data_dir / "secret_key"
    with setup_lock(data_dir):
        if not path.exists() or not path.read_text():
            path.touch(mode=0o600)
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text()


def replace_secret_key(data_dir: Path, key: str) -> None:
    """The former key is kept beside it, since another database may depend on it."""
    path = data_dir / "secret_key"
    with setup_lock(data_dir):
        if path.exists():
            path.replace(data_dir / f"secret_key.{key_digest(path.read_text())}")
        path.touch(mode=0o600)
        path.write_text(key)


def key_digest(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()[:8]
