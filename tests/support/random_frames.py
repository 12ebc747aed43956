"""What a buggy client might send: good frames, good frames with a fault, and junk."""

import json
from urllib.parse import quote

PILES = "12345678abcdh"
# As JSON text, since Python would not write some of them.
ODD_VALUES = [
    *("null", "true", "[]", "{}", '""', "[[[[1]]]]", '{"type": "ping"}'),
    *("0", "-1", "-0", "1.5", "1e999", "-1e999", "1e-999", "NaN", "Infinity", "9" * 400),
    *(str(2**power + offset) for power in (31, 32, 53, 63, 64) for offset in (-1, 0)),
    *(r'"\u0000"', r'"1\u0000a"', r'"\ud800"', r'"\udfff\ud800"', r'"\uffff"', r'"a\n"', '"\0"'),
    *('"🂡"', '"١٢"', '"²³"', '"İß"', '"%s"', '"\'"', '"\\\\"', '"12v0"', '"12vffffffffffff"'),
    *(json.dumps("x" * length) for length in (64, 65, 3000, 5000)),
]
KINDS = [*["move"] * 12, "undo", "undo", "redo", "pause", "resume", "ping", "sync"]
KINDS += ["hint", "cancel_hint"]
FIELDS = ["type", "id", "after", "move", "auto", "turns", "deeper", "other"]
QUERY = {
    "wins": ["clean", "first", "all"],
    "by": ["moves", "time", "score"],
    "period": ["today", "week", "all"],
    "deal": ["1", "#617"],
    "start": ["0", "50"],
}


def random_frame(seeded, head):
    fields = {
        "type": seeded.choice(KINDS) if seeded.random() < 0.995 else "abandon",
        "id": f"f{seeded.randrange(300)}",
        "after": head,
        "move": seeded.choice(PILES) + seeded.choice(PILES),
        "auto": seeded.random() < 0.5,
    }
    fields = {name: json.dumps(value) for name, value in fields.items()}
    for _ in range(seeded.choice([0, 1, 1, 2])):
        fields[seeded.choice(FIELDS)] = seeded.choice(ODD_VALUES)
    text = "{" + ",".join(f'"{name}":{value}' for name, value in fields.items()) + "}"
    cut = seeded.randrange(len(text))
    spoilt = [
        text.encode(),
        seeded.randbytes(cut),
        seeded.randbytes(cut).decode("latin-1"),
        seeded.choice(ODD_VALUES),
        text[:cut],
        text[:cut] + chr(seeded.randrange(128)) + text[cut + 1 :],
        text + text,
    ]
    return text if seeded.random() < 0.75 else seeded.choice(spoilt)


def random_query(seeded):
    odd = [*(quote(value.strip('"')[:500]) for value in ODD_VALUES), "%ff", "%ED%A0%80", "%"]
    return "&".join(
        f"{name}={quote(seeded.choice(values)) if seeded.random() < 0.6 else seeded.choice(odd)}"
        for name, values in seeded.sample(list(QUERY.items()), seeded.randrange(3))
    )
