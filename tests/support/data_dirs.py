"""Data directories that spare a server the slow parts of a first start."""

import os
import shutil
import sqlite3
from contextlib import closing

DATABASE = "freecell.db"
UNUSED_DATABASE = "unused.db"


def keep_unused_database(server):
    """Copies the database of a server that has just had its first start."""
    with (
        closing(sqlite3.connect(server.data_dir / DATABASE)) as source,
        closing(sqlite3.connect(server.data_dir / UNUSED_DATABASE)) as copy,
    ):
        source.backup(copy)
        with copy:  # so that each site makes up its own name for its cookies
            copy.execute("DELETE FROM accounts_installation")


def with_static_files(server, folder):
    """Gives the folder the static files that `server` has collected."""
    if not (folder / "static").exists():
        shutil.copytree(server.data_dir / "static", folder / "static", copy_function=os.link)
    return folder


def with_database(server, folder):
    """Gives the folder a database that is set up, unless it has one."""
    if not (folder / DATABASE).exists():
        shutil.copy(server.data_dir / UNUSED_DATABASE, folder / DATABASE)
    return folder


def new_data_dir(server, tmp_path_factory):
    return with_database(server, with_static_files(server, tmp_path_factory.mktemp("site")))
