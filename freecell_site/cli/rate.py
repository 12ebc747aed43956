"""`freecell rate`."""

from argparse import ArgumentParser
from functools import partial

import msgspec

from freecell_site.cli.ranges import Answer, add_range_arguments, deal_range, print_answers
from games.domain.difficulties import difficulty_of_rating
from games.solver.assessing import Assessment, rate
from games.solver.curio import Searching
from games.solver.rating import explained


def add_arguments(parser: ArgumentParser) -> None:
    add_range_arguments(parser, nargs="+")


def handle(deals: list[str], json: bool, jobs: int | None) -> None:
    print_answers("Rating", partial(_answer, json=json), [*map(deal_range, deals)], jobs)


def _answer(solver: Searching, number: int, *, json: bool) -> Answer:
    rated = rate(solver, number)
    return rated.verdict, _as_json(rated) if json else _as_text(rated)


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
