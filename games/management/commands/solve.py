import time
from argparse import ArgumentParser, FileType
from collections import Counter
from collections.abc import Iterable
from itertools import chain
from typing import Any, TextIO

import msgspec
from django.core.management import BaseCommand, CommandError

from games.formats.paste import LONGEST_BOARD_TEXT, read_board
from games.management.deal_arguments import deal_ranges
from games.management.progress import progress_bar
from games.rules.board import Board
from games.rules.deals import deal
from games.rules.errors import Refusal
from games.solver.outcomes import Outcome, budget_for


class Command(BaseCommand):
    help = "Find a win for each deal, or prove that there is none."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("deals", nargs="*", help="numbers or ranges, such as 617 or 1-1000")
        parser.add_argument(
            "--board", type=FileType(encoding="utf-8"), help="a file with a position; - for stdin"
        )
        parser.add_argument("--cells", type=int, choices=range(5), default=4)
        parser.add_argument("--shortest", action="store_true", help="look for a short win")
        parser.add_argument("--budget-ms", type=int, help="the longest to search each deal")
        parser.add_argument("--json", action="store_true", help="print a JSON object a line")

    def handle(self, *args: Any, deals: list[str], board: TextIO | None, **options: Any) -> None:
        if bool(deals) == bool(board):
            raise CommandError("Give either deals, such as 617 or 1-1000, or --board FILE.")
        if options["budget_ms"] is not None and not 1 <= options["budget_ms"] <= 86_400_000:
            raise CommandError("--budget-ms must be from 1 to 86400000.")
        cells, ranges = options["cells"], deal_ranges(deals)
        boards: Iterable[tuple[int | None, Board]] = (
            [(None, _read(board, cells))]
            if board
            else ((number, deal(number, cells)) for number in chain(*ranges))
        )
        budget = budget_for(options["budget_ms"], shortest=options["shortest"])

        from games.solver.search import Solver, confirmed  # Numba is slow to load

        solver = Solver()
        solver.load_kernels()
        verdicts = Counter[str]()
        with progress_bar("Solving", sum(map(len, ranges))) as advance:
            for number, position in boards:
                started = time.process_time()
                outcome = solver.search(position, budget)
                cpu_ms = (time.process_time() - started) * 1000
                verdicts[confirmed(position, outcome).verdict] += 1
                print((_as_json if options["json"] else _as_text)(number, outcome, cpu_ms))
                advance(1)
        if verdicts.total() > 1 and not options["json"]:
            print(", ".join(f"{count:,} {verdict}" for verdict, count in verdicts.items()))


def _read(file: TextIO, cells: int) -> Board:
    try:
        return read_board(file.read(LONGEST_BOARD_TEXT + 1), cells)
    except UnicodeDecodeError as error:
        raise CommandError(f"{file.name} is not UTF-8 text. Save it as that.") from error
    except Refusal as refusal:
        raise CommandError(f"{file.name}: {refusal}") from refusal


def _as_json(number: int | None, outcome: Outcome, cpu_ms: float) -> str:
    fields = {"deal": number, **msgspec.structs.asdict(outcome), "cpu_ms": round(cpu_ms, 4)}
    return msgspec.json.encode(fields).decode()


def _as_text(number: int | None, outcome: Outcome, cpu_ms: float) -> str:
    findings = {
        "solved": f"solved in {len(outcome.moves)} moves: {' '.join(outcome.moves)}",
        "unsolvable": "unsolvable: every position that can be reached was examined",
        "unknown": "unknown: the budget ran out",
    }
    return f"{'Board' if number is None else f'Deal {number}'} {findings[outcome.verdict]}"
