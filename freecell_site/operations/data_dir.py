"""The folder that holds the database, the secret key and the caches."""

import hashlib
import os
import secrets
import tempfile
from pathlib import Path

from filelock import FileLock, Timeout
from platformdirs import user_data_dir

# The keys that this process generated, which no database has used yet.
_new_keys: set[str] = set()


def open_data_dir() -> Path:
    """Finds or makes the folder, and has the solver keep its compiled kernels there."""
    data_dir = usable(Path(os.environ.get("FREECELL_DATA_DIR") or user_data_dir("freecell")))
    os.environ.setdefault("NUMBA_CACHE_DIR", str(data_dir / "kernels"))
    return data_dir


def usable(data_dir: Path) -> Path:
    """Makes the folder if need be. One that cannot be written to stops the program."""
    data_dir = data_dir.expanduser().resolve()
    try:
        data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=data_dir).close()
        if (key := data_dir / "secret_key").exists():
            key.read_text()
        with setup_lock(data_dir, wait=False):
            pass
    except Timeout:
        pass  # another process is setting it up
    except UnicodeError:
        raise SystemExit(
            f"{key} is damaged: restore it, or delete it, which signs every account out once."
        ) from None
    except OSError as error:
        raise SystemExit(
            f"Cannot use the data directory {data_dir} ({error.strerror}): "
            "let this user write to all that is in it, or set FREECELL_DATA_DIR to another."
        ) from None
    return data_dir


def private_file(path: Path) -> Path:
    """Makes a missing file, for its owner alone. A folder that the operator made may be open."""
    if not path.exists():
        path.touch(mode=0o600)
    return path


def private_folder(path: Path) -> Path:
    path.mkdir(mode=0o700, exist_ok=True)
    return path


def setup_lock(data_dir: Path, *, wait: bool = True) -> FileLock:
    """Returns the lock for start-up writes to the folder, since processes may start together."""
    return FileLock(data_dir / "setup.lock", blocking=wait)


def secret_key(data_dir: Path) -> str:
    path = data_dir / "secret_key"
    with setup_lock(data_dir):
        if not path.exists() or not path.read_text():
            path.touch(mode=0o600)
            path.write_text(key := secrets.token_urlsafe(50))
            _new_keys.add(key)
        return path.read_text()


def replace_secret_key(data_dir: Path, key: str) -> None:
    """Stores a new key. An older one is kept beside it, since another database may need it."""
    path = data_dir / "secret_key"
    with setup_lock(data_dir):
        if path.exists() and path.read_text() not in _new_keys:
            path.replace(data_dir / f"secret_key.{key_digest(path.read_text())}")
        path.touch(mode=0o600)
        path.write_text(key)


def key_digest(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()[:8]
