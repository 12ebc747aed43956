from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.rules.deals import deal, parse_deal_number
from games.rules.errors import Refusal


class Command(BaseCommand):
    help = "Print a deal, one column a line, exposed card last."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("number", nargs="+", help="such as 617, or 1 000 000")

    def handle(self, *args: Any, number: list[str], **options: Any) -> None:
        try:
            board = deal(parse_deal_number(" ".join(number)))
        except Refusal as refusal:
            raise CommandError(refusal.message) from refusal
        for column in board.columns:
            self.stdout.write(" ".join(column))
