"""The backup format: gzipped lines of JSON, with a header, batches of rows and an end mark."""

import gzip
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import IO, Any

import msgspec
from django.apps.registry import Apps
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

FORMAT = 1
FASTEST_COMPRESSION = 1


class BackupError(Exception):
    pass


class Header(msgspec.Struct, tag="freecell-backup"):
    format: int
    migrations: list[tuple[str, str]]
    # The key is saved because accounts stay signed in only under the same one.
    # It is empty if the operator sets the key, and so has it already.
    secret_key: str
    secret_key_digest: str


class Rows(msgspec.Struct, tag="rows"):
    table: str
    columns: list[str]
    rows: list[Any]


class End(msgspec.Struct, tag="end"):
    # This is the highest id that each table ever gave. If an id were given again, a deleted
    # guest's cookie would open another player's games.
    last_ids: dict[str, int]


def write(file: IO[bytes], lines: Iterable[Header | Rows | End]) -> None:
    with gzip.GzipFile("", "wb", FASTEST_COMPRESSION, file) as packed:
        for line in lines:
            packed.write(msgspec.json.encode(line) + b"\n")


def read(file: IO[bytes]) -> Iterator[Header | Rows | End]:
    """Yields a backup's lines. Read them all, because gzip tests its checksum only at the end."""
    decode = msgspec.json.Decoder(Header | Rows | End).decode
    try:
        with gzip.GzipFile(fileobj=file, mode="rb") as packed:
            yield from map(decode, packed)
    except (gzip.BadGzipFile, EOFError, zlib.error, msgspec.DecodeError) as error:
        raise BackupError(f"That is not a whole FreeCell backup: {error}") from error


def tables_after(migrations: list[tuple[str, str]]) -> dict[str, type[Model]]:
    """Returns each table's model as those migrations left it, which may be an older release's."""
    loader = MigrationLoader(None)
    if unknown := [".".join(each) for each in migrations if each not in loader.graph.nodes]:
        raise BackupError(f"The data is from a newer release, with the migration {unknown[0]}.")
    apps: Apps = loader.project_state(migrations).apps
    return {
        model._meta.db_table: model
        for model in apps.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy
    }


def summary(row_counts: Counter[str]) -> str:
    return f"{row_counts.total():,} rows, of which {row_counts['games_event']:,} are events"
