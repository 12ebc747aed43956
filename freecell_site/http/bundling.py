"""Bundling puts a script or a style sheet in one file with all that it imports.

The server speaks HTTP/1.1, over which a browser fetches only six files at a time. The game page
has about sixty modules, so one file saves it more than a second on a slow network.
"""

import json
import posixpath
import re
from collections.abc import Callable
from dataclasses import dataclass, field

import tree_sitter_javascript
from tree_sitter import Language, Node, Parser, Query, QueryCursor

# A reader returns the text of the static file with the given name.
Reader = Callable[[str], str]

JAVASCRIPT = Language(tree_sitter_javascript.language())
# This query finds the parts of a module that bundling rewrites, and those that it cannot keep.
PARTS = Query(
    JAVASCRIPT,
    """
    (comment) @comment
    (import_statement) @import
    (export_statement) @export
    (call_expression function: (import)) @unsupported
    (meta_property "import") @unsupported
    (variable_declaration) @unsupported
    (import_clause [(identifier) (namespace_import)]) @unsupported
    (export_statement "default") @unsupported
    (export_statement !declaration) @unsupported
    (export_statement (lexical_declaration "let")) @unsupported
    (export_statement
      (lexical_declaration
        (variable_declarator name: [(object_pattern) (array_pattern)]))) @unsupported
    """,
)
# Chromium then compiles every function while the script loads, and not during the first tap.
COMPILE_AT_ONCE = "//# allFunctionsCalledOnLoad\n"
SHEET_IMPORT = re.compile(r'^@import url\("([\w./-]+)"\);$', re.MULTILINE)
RELATIVE_URL = re.compile(r'url\("([\w.][\w./-]*)"\)')


class CannotBundle(Exception):
    """A module uses syntax that would mean something else in a bundle."""


@dataclass
class Module:
    """A module's code without its comments, imports and `export` keywords, and what those said."""

    code: str = ""
    # Each import is the imported file's name, and a pattern that unpacks its exports.
    imports: list[tuple[str, str]] = field(default_factory=list)
    exports: list[str] = field(default_factory=list)


def bundle(name: str, read: Reader) -> str:
    return _bundle_sheet(name, read) if name.endswith(".css") else _bundle_script(name, read)


def _bundle_sheet(name: str, read: Reader) -> str:
    """Replaces each `@import` with its sheet, whose relative URLs are corrected for the move."""

    def imported(found: re.Match[str]) -> str:
        sheet = _bundle_sheet(_resolve(name, found[1]), read)
        return RELATIVE_URL.sub(lambda url: f'url("{_resolve(found[1], url[1])}")', sheet)

    return SHEET_IMPORT.sub(imported, read(name))


def _bundle_script(script: str, read: Reader) -> str:
    """Writes each module as a block, in the order in which a browser would run the modules."""
    blocks: dict[str, str] = {}

    def add(name: str, importers: tuple[str, ...]) -> None:
        if name in importers:
            raise CannotBundle(f"{name} is in a circle of imports")
        if name in blocks:
            return
        module, lines = _parse(name, read(name)), []
        for imported, pattern in module.imports:
            add(imported, (*importers, name))
            lines.append(f"const {pattern} = $modules[{json.dumps(imported)}];")
        lines.append(module.code)
        lines.append(f";$modules[{json.dumps(name)}] = {{ {', '.join(module.exports)} }};")
        blocks[name] = "\n".join(["{", *lines, "}\n"])

    add(script, ())
    return COMPILE_AT_ONCE + "const $modules = {};\n" + "".join(blocks.values())


def _parse(name: str, text: str) -> Module:
    source = text.encode()
    root = Parser(JAVASCRIPT).parse(source).root_node
    if root.has_error:
        raise CannotBundle(f"{name} has a syntax error")
    parts = QueryCursor(PARTS).captures(root)
    if unsupported := parts.get("unsupported"):
        raise CannotBundle(f"{name} has `{_text(unsupported[0])}`")

    module = Module()
    # A line break can end a statement, so a comment that holds one leaves one behind.
    replacements = {
        node: b"\n" if "\n" in _text(node) else b" " for node in parts.get("comment", [])
    }
    for node in sorted(parts.get("import", []), key=lambda node: node.start_byte):
        module.imports.append((_resolve(name, _field(node, "source")[1:-1]), _pattern(node)))
        replacements[node] = b";"
    for node in parts.get("export", []):
        module.exports += _declared_names(node)
        replacements[node.children[0]] = b""
    module.exports.sort()
    module.code = _replace(source, replacements).decode()
    return module


def _pattern(statement: Node) -> str:
    """Turns `import { a, b as c }` into the pattern `{ a: a, b: c }`."""
    pairs = [
        f"{_field(specifier, 'name')}: {_field(specifier, 'alias') or _field(specifier, 'name')}"
        for clause in _children(statement, "import_clause")
        for braces in _children(clause, "named_imports")
        for specifier in _children(braces, "import_specifier")
    ]
    return f"{{ {', '.join(pairs)} }}"


def _declared_names(statement: Node) -> list[str]:
    [declaration] = statement.children_by_field_name("declaration")
    declared = _children(declaration, "variable_declarator") or [declaration]
    return [_field(node, "name") for node in declared]


def _replace(source: bytes, replacements: dict[Node, bytes]) -> bytes:
    pieces, done = [], 0
    for node in sorted(replacements, key=lambda node: node.start_byte):
        if node.start_byte >= done:  # a comment inside an import has gone with the import
            pieces += [source[done : node.start_byte], replacements[node]]
            done = node.end_byte
    return b"".join([*pieces, source[done:]])


def _children(node: Node, kind: str) -> list[Node]:
    return [child for child in node.children if child.type == kind]


def _field(node: Node, name: str) -> str:
    child = node.child_by_field_name(name)
    return _text(child) if child else ""


def _text(node: Node) -> str:
    return (node.text or b"").decode()


def _resolve(name: str, relative: str) -> str:
    """Returns the name of the file that the file `name` refers to as `relative`."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), relative))
