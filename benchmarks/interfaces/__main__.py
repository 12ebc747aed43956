"""Every feature through every interface, on a new database and on one of 10,000,000 events.

The caller is the most active player, who has played one game in twenty. Each run adds a few games
to a kept database.
"""

from argparse import ArgumentParser
from collections.abc import Callable, Iterator

from benchmarks.databases import DATABASES, Filled, add_options, filled
from benchmarks.interfaces import admin, browsing, command_line, contests, playing
from benchmarks.interfaces.timing import Feature, Site
from benchmarks.report import Report

GROUPS: dict[str, Callable[[Site], Iterator[Feature]]] = {
    "reading": browsing.reading,
    "accounts": browsing.accounts,
    "dealing": playing.dealing,
    "moving": playing.moving,
    "looking-back": playing.looking_back,
    "contests": contests.contests,
    "admin": admin.admin,
    "commands": command_line.commands,
}
WALKS = "walks"


def medians_ms(database: Filled, groups: list[str]) -> dict[str, float]:
    with database.server:
        site = Site(database)
        site.regular.http.get("deals/1")  # waits until the solver is out of the way
        return {each.label: each.median_ms() for group in groups for each in GROUPS[group](site)}


def compare_features(new: Filled, large: Filled, groups: list[str]) -> None:
    before, after = medians_ms(new, groups), medians_ms(large, groups)
    print(f"  {'Medians in ms, the slowest first':<58}{'new':>10}{'large':>10}{'times':>8}")
    for label in sorted(after, key=lambda label: -after[label]):
        small, big = before[label], after[label]
        print(f"  {label:<58}{small:>10,.1f}{big:>10,.1f}{big / small:>8.1f}", flush=True)


def compare_walks(report: Report, new: Filled, large: Filled) -> None:
    for name, database in ("new", new), ("large", large):
        for command, seconds, peak_mb in command_line.walks(database.server):
            report.figure(f"{command}, {name}, once", seconds, "s", f"{peak_mb:,.0f} MB at most")


def main() -> None:
    parser = ArgumentParser(prog="benchmarks.interfaces", description=__doc__)
    parser.add_argument("--events", type=int, default=10_000_000)
    parser.add_argument("--database", choices=DATABASES, default="sqlite")
    parser.add_argument("--only", nargs="+", choices=[*GROUPS, WALKS], default=[*GROUPS, WALKS])
    add_options(parser)
    options = parser.parse_args()
    report = Report(f"Interfaces: {DATABASES[options.database]}, {options.events:,} events")
    with filled("history", options.events, options.database, options.keep) as large:
        if options.fill_only:
            return
        with filled("history", 0, options.database) as new:
            if groups := [group for group in options.only if group != WALKS]:
                compare_features(new, large, groups)
            if WALKS in options.only:
                compare_walks(report, new, large)


if __name__ == "__main__":
    main()
