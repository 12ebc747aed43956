"""Feeds the readers of users' text with atheris, which steers by the code that an input reaches.

    pip install atheris
    python -m tools.fuzz_readers CORPUS_FOLDER -max_total_time=600 -timeout=2

Make whatever it finds a test in `tests/games/formats`.
"""

import sys
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["games", "accounts"]):
    from games.formats.export_text import write_paste
    from games.rules.deals import deal
    from games.rules.moves import legal_steps
    from tests.support.pastes import SAMPLES
    from tests.support.readers import READERS, read


def try_one(data: bytes) -> None:
    text = data.decode(errors="replace")
    for reader in READERS:
        read(reader, text)


def main() -> None:
    corpus = Path(sys.argv[1])
    corpus.mkdir(exist_ok=True)
    exported = write_paste(1, deal(1), [next(legal_steps(deal(1)))])
    for number, sample in enumerate([exported, *SAMPLES]):
        (corpus / f"sample-{number}").write_text(sample, "utf-8")
    atheris.Setup(sys.argv, try_one)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
