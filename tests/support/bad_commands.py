"""Messages that the socket and REST must both refuse, with the reason."""

BAD_COMMANDS = {
    "malformed": ('{"type": "move",', "bad_json"),
    "not json": ("hello", "bad_json"),
    "lone surrogate": ('{"type": "undo", "id": "\\ud800"}', "bad_json"),
    "deeply nested": (
        '{"type": "undo", "id": "a", "x":' + "[" * 2000 + "]" * 2000 + "}",
        "bad_json",
    ),
    "not an object": ("[1]", "bad_request"),
    "null": ("null", "bad_request"),
    "no type": ('{"id": "a"}', "bad_request"),
    "unknown type": ('{"type": "win", "id": "a"}', "bad_request"),
    "no id": ('{"type": "move", "move": "1a"}', "bad_request"),
    "long id": ('{"type": "move", "move": "1a", "id": "' + "x" * 65 + '"}', "bad_request"),
    "nul in id": ('{"type": "move", "move": "1a", "id": "a\\u0000"}', "bad_request"),
    "numeric move": ('{"type": "move", "id": "a", "move": 13}', "bad_request"),
    "text for auto": ('{"type": "move", "id": "a", "move": "1a", "auto": "no"}', "bad_request"),
    "list for after": ('{"type": "move", "id": "a", "move": "1a", "after": []}', "bad_request"),
    "over 4 kB": (
        '{"type": "move", "id": "a", "move": "1a", "x": "' + "é" * 2100 + '"}',
        "too_large",
    ),
}
