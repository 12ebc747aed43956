"""`freecell deal`."""

from argparse import ArgumentParser

from games.rules.deals import deal, parse_deal_number


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("number", nargs="+", metavar="NUMBER", help="such as 617, or 1 000 000")


def handle(number: list[str]) -> None:
    for column in deal(parse_deal_number(" ".join(number))).columns:
        print(*column)
