"""Every reader takes time and memory in proportion to its input, whatever is repeated in it."""

import random
import time
import tracemalloc

import pytest

from games.formats.boards import write_board
from games.rules.deals import deal
from tests.support.readers import READERS, read

PIECES = [
    *"\n\r \t,;:|#-=\"'.019aAhH{}[]é\u0301\u0316\ufdfa♥",
    *["1a ", "ab ba ", "12 21 ", "12. ", "3c ", "AS ", "10", "JD KD 2S\n", "617", ",000", "deal"],
    *["Game #", " moves", "--", "--- ", "Freecells:", "Foundations: ", " H-0 C-0 D-0 S-0\n"],
    *["=" * 20 + "\n", "Move a card from stack 1 to freecell 1\n", "Move: ", "a title\n"],
    *[
        "This game is solveable.\n",
        '{"events": [',
        '{"type":"undone","at":"2027-01-01T00:00:00Z"},',
    ],
    write_board(deal(1)),
]
# Each of these once took hours, or gigabytes.
KNOWN = [
    ("", "\n", "1a"),
    ("-=-=-=-=-=-=-=-=-=-=-=-\n H-0 C-0 D-0 S-0\n--\n" + " AS " * 16_000 + "\n", " 2\n", ""),
    ("a", "\u0301\u0316", ""),
    ("1a ", "ab ba ", ""),
    ("", write_board(deal(1)) + "=" * 20 + "\n", ""),
]
# A reader that is linear takes ten times as long at ten times the size, and a quadratic one 100.
MOST_GROWTH, NOISE_SECONDS = 30, 0.05
MOST_BYTES_A_CHARACTER = 40


def shapes(reader):
    seeded = random.Random(reader)

    def some():
        return "".join(seeded.choices(PIECES, k=seeded.randint(1, 3)))

    return [
        *KNOWN,
        *(("", piece, "") for piece in PIECES),
        *((some(), some(), some()) for _ in range(40)),
    ]


def text_of(shape, size):
    start, fragment, end = shape
    return start + fragment * (size // len(fragment.encode())) + end


def seconds_to_read(reader, text):
    started = time.process_time()
    read(reader, text)
    return time.process_time() - started


@pytest.mark.parametrize("reader", READERS)
def test_time_grows_no_faster_than_the_text(reader):
    largest = READERS[reader][1]
    for shape in shapes(reader):
        small, large = (seconds_to_read(reader, text_of(shape, largest // n)) for n in (10, 1))
        assert large < MOST_GROWTH * small + NOISE_SECONDS, shape


@pytest.mark.parametrize("reader", READERS)
def test_memory_grows_no_faster_than_the_text(reader):
    for shape in shapes(reader)[::3] + KNOWN:
        text = text_of(shape, READERS[reader][1] // 40)
        tracemalloc.start()
        try:
            read(reader, text)
            _, peak = tracemalloc.get_traced_memory()
        finally:
            tracemalloc.stop()
        assert peak < MOST_BYTES_A_CHARACTER * len(text) + 8_000_000, shape
