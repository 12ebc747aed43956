"""Every feature through every interface, on a new database and on one of 10,000,000 events.

The caller is the most active player, who has played one game in ten. The veteran has 50,000 games.
Each run adds a few games to a kept database. A full run names the routes that it did not time.
"""

import re
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator

from benchmarks.databases import DATABASES, Filled, add_options, filled
from benchmarks.interfaces import (
    admin,
    browsing,
    clubs,
    command_line,
    contests,
    playing,
    routes,
    tournaments,
    training,
)
from benchmarks.interfaces.timing import Feature, Site, Visits
from benchmarks.report import Report

GROUPS: dict[str, Callable[[Site], Iterator[Feature]]] = {
    "reading": browsing.reading,
    "records": browsing.records,
    "accounts": browsing.accounts,
    "dealing": playing.dealing,
    "moving": playing.moving,
    "looking-back": playing.looking_back,
    "dailies": contests.dailies,
    "challenges": contests.challenges,
    "races": contests.races,
    "tournaments": tournaments.tournaments,
    "clubs": clubs.clubs,
    "ladder": training.ladder,
    "puzzles": training.puzzles,
    "admin": admin.admin,
    "moderation": admin.moderation,
    "commands": command_line.commands,
}


def medians_ms(database: Filled, options: Namespace, visits: Visits) -> dict[str, float]:
    with database.server:
        site = Site(database, visits)
        site.regular.http.get("deals/1")  # waits until the solver is out of the way
        return {
            feature.label: feature.median_ms(visits)
            for group in options.only or GROUPS
            for feature in GROUPS[group](site)
            if options.match.search(feature.label)
        }


def compare_features(new: Filled, large: Filled, options: Namespace) -> None:
    visits = Visits()
    before, after = medians_ms(new, options, visits), medians_ms(large, options, visits)
    heading = f"Medians of {len(after)} features in ms, the slowest first"
    print(f"  {heading:<64}{'new':>10}{'large':>10}{'times':>8}")
    for label in sorted(after, key=lambda label: -after[label]):
        small, big = before[label], after[label]
        print(f"  {label:<64}{small:>10,.1f}{big:>10,.1f}{big / small:>8.1f}", flush=True)
    if not (options.only or options.match.pattern):
        for route in routes.missed(new.server, visits):
            print(f"  Not timed: {route}")


def compare_long_commands(
    report: Report, new: Filled, large: Filled, match: re.Pattern[str]
) -> None:
    for name, database in ("new", new), ("large", large):
        for command, seconds, peak_mb in command_line.long_commands(database, match):
            report.figure(f"{command}, {name}, once", seconds, "s", f"{peak_mb:,.0f} MB at most")


def read_options() -> Namespace:
    parser = ArgumentParser(prog="benchmarks.interfaces", description=__doc__)
    parser.add_argument("--events", type=int, default=10_000_000)
    parser.add_argument("--database", choices=DATABASES, help="only this one")
    parser.add_argument("--only", nargs="+", choices=GROUPS, help="only these groups of features")
    parser.add_argument(
        "--match",
        type=lambda text: re.compile(text, re.IGNORECASE),
        default="",
        metavar="REGEX",
        help="only the features and long commands with such a name",
    )
    parser.add_argument(
        "--long",
        choices=["no", "yes", "only"],
        default="yes",
        help="whether to run verify, rebuild, clear_guests, backup and restore",
    )
    add_options(parser)
    return parser.parse_args()


def main() -> None:
    options = read_options()
    for database in [options.database] if options.database else DATABASES:
        report = Report(f"Interfaces: {DATABASES[database]}, {options.events:,} events")
        with filled("community", options.events, database, options.keep) as large:
            if options.fill_only:
                continue
            with filled("community", 0, database) as new:
                if options.long != "only":
                    compare_features(new, large, options)
                if options.long != "no":
                    compare_long_commands(report, new, large, options.match)


if __name__ == "__main__":
    main()
