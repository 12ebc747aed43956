"""The text of a file, however an editor or a spreadsheet saved it."""

from charset_normalizer import from_bytes

from games.rules.errors import BadInput


def text_of(saved: bytes, advice: str) -> str:
    """`advice` tells someone whose file is not text what to do."""
    match = from_bytes(saved, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()
    if match is None or "\0" in str(match):
        raise BadInput("not_text", f"That file is not text. {advice}")
    return str(match)
