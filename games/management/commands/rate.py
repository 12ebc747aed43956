from argparse import ArgumentParser
from itertools import chain
from typing import Any

import msgspec
from django.core.management import BaseCommand

from games.domain.difficulties import difficulty_of_rating
from games.management.deal_arguments import deal_ranges
from games.management.progress import progress_bar
from games.solver.assessing import Assessment, rate
from games.solver.rating import explained


class Command(BaseCommand):
    help = "Rate how hard each deal is for a person. 50 is ordinary, and higher is harder."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("deals", nargs="+", help="numbers or ranges, such as 617 or 1-1000")
        parser.add_argument("--json", action="store_true", help="print a JSON object a line")

    def handle(self, *args: Any, deals: list[str], json: bool, **options: Any) -> None:
        ranges = deal_ranges(deals)

        from games.solver.search import Solver  # Numba is slow to load

        solver = Solver()
        with progress_bar("Rating", sum(map(len, ranges))) as advance:
            for number in chain(*ranges):
                print((_as_json if json else _as_text)(rate(solver, number)))
                advance(1)


def _as_json(rated: Assessment) -> str:
    difficulty = None if rated.rating is None else difficulty_of_rating(rated.rating).key
    fields = {"deal": rated.number, "rating": rated.rating, "difficulty": difficulty}
    return msgspec.json.encode(fields | {"verdict": rated.verdict, "parts": rated.parts}).decode()


def _as_text(rated: Assessment) -> str:
    if rated.rating is None:
        cause = "it cannot be won" if rated.verdict == "unsolvable" else "no win was found"
        return f"Deal {rated.number} has no rating: {cause}."
    title = (
        f"Deal {rated.number} is rated {rated.rating}: {difficulty_of_rating(rated.rating).label}"
    )
    rows = [
        f"  {part.points:+5.1f}  {part.label}: {part.measured}" for part in explained(rated.parts)
    ]
    return "\n".join([title, *rows])
