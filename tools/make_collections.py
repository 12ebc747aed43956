"""Writes `games/collections/`: for each band, the first 100 deals of a seeded shuffle in it."""

import os
import random

import django
import msgspec

from games.solver.assessing import Assessment, assess, rate
from games.solver.search import Solver

SIZE = 100
NUMBERS = range(1, 1_000_001)


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "freecell_site.settings"
    django.setup()
    from curation.starter_collections import BANDS, FOLDER

    solver = Solver()
    chosen: dict[str, list[Assessment]] = {difficulty: [] for difficulty in BANDS}
    for number in random.Random(1).sample(NUMBERS, len(NUMBERS)):
        rating = rate(solver, number).rating
        for difficulty, (lowest, highest) in BANDS.items():
            if (
                rating is not None
                and lowest <= rating <= highest
                and len(chosen[difficulty]) < SIZE
            ):
                chosen[difficulty].append(assess(solver, number))
        if all(len(deals) == SIZE for deals in chosen.values()):
            break
    for difficulty, deals in chosen.items():
        easiest_first = sorted(deals, key=lambda each: each.rating or 0)
        lines = msgspec.json.Encoder().encode_lines(easiest_first)
        (FOLDER / f"{difficulty}.jsonl").write_bytes(lines)


if __name__ == "__main__":
    main()
