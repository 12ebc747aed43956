"""Joins a module or a style sheet with all that it imports, to spare the browser round trips."""

import posixpath
import re
from collections.abc import Callable

Reader = Callable[[str], str]

COMMENT = re.compile(r"^ *(?:/\*(?:(?!\*/).)*\*/ *|//[^\n]*)\n", re.MULTILINE | re.DOTALL)
IMPORT = re.compile(r'^import (\{[\w\s,]*\}) from "(\.[^"]+)";$', re.MULTILINE)
EXPORT = re.compile(r"^export ((?:const|class|function|async function) (\w+))", re.MULTILINE)
OTHER_MODULE_SYNTAX = re.compile(r"^(?:import|export)\b.*|\bimport[(.].*", re.MULTILINE)
SHEET_IMPORT = re.compile(r'^@import url\("([\w./-]+\.css)"\);$', re.MULTILINE)
RELATIVE_URL = re.compile(r'url\("([\w.][\w./-]*)"\)')


class CannotJoin(Exception):
    """Joining might change what the code does."""


def join(entry: str, read: Reader) -> str:
    return _join_sheets(entry, read) if entry.endswith(".css") else _join_modules(entry, read)


def _join_sheets(entry: str, read: Reader) -> str:
    def imported(found: re.Match[str]) -> str:
        folder = posixpath.dirname(found[1])
        sheet = read(_beside(entry, found[1]))
        return RELATIVE_URL.sub(lambda url: f'url("{posixpath.join(folder, url[1])}")', sheet)

    return SHEET_IMPORT.sub(imported, read(entry))


def _join_modules(entry: str, read: Reader) -> str:
    """Each module becomes a block, in the order in which the browser would have run them."""
    blocks: dict[str, str] = {}

    def add(name: str, importers: tuple[str, ...]) -> None:
        if name in importers:
            raise CannotJoin(f"{name} is in a circle of imports")
        if name in blocks:
            return

        def look_up(found: re.Match[str]) -> str:
            imported = _beside(name, found[2])
            add(imported, (*importers, name))
            names = re.sub(r"\s+as\s+", ": ", found[1])
            return f'const {names} = $modules["{imported}"];'

        code = IMPORT.sub(look_up, COMMENT.sub("", read(name)))
        exports = ", ".join(exported for _, exported in EXPORT.findall(code))
        code = EXPORT.sub(r"\1", code)
        if other := OTHER_MODULE_SYNTAX.search(code):
            raise CannotJoin(f"{name} has `{other[0]}`")
        blocks[name] = f'{{\n{code}\n$modules["{name}"] = {{ {exports} }};\n}}\n'

    add(entry, ())
    return "const $modules = {};\n" + "".join(blocks.values())


def _beside(name: str, relative: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), relative))
