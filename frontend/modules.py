import re
from functools import cache
from pathlib import Path

STATIC = Path(__file__).resolve().parent / "static"
IMPORTED_PATH = re.compile(r'^import .* from "(.+)";$', re.MULTILINE)


@cache
def modules_of(script: str) -> list[str]:
    """Everything that a script imports, so that the browser can fetch it all at once."""
    found = [STATIC / script]
    for module in found:
        paths = IMPORTED_PATH.findall(module.read_text(encoding="utf-8"))
        found += {(module.parent / path).resolve() for path in paths} - set(found)
    return sorted(module.relative_to(STATIC).as_posix() for module in found)
