"""Reads and writes the puzzles that come with the package: gzipped JSON, a puzzle to a line."""

import gzip
from collections.abc import Iterable
from pathlib import Path

import msgspec

from training.puzzles.puzzle import Puzzle

SHIPPED_FILE = Path(__file__).with_name("shipped.jsonl.gz")


def read_puzzles(file: Path = SHIPPED_FILE) -> list[Puzzle]:
    return msgspec.json.Decoder(Puzzle).decode_lines(gzip.decompress(file.read_bytes()))


def write_puzzles(puzzles: Iterable[Puzzle], file: Path = SHIPPED_FILE) -> None:
    file.write_bytes(gzip.compress(msgspec.json.Encoder().encode_lines(puzzles), mtime=0))
