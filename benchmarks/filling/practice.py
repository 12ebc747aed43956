"""What players do by themselves besides ordinary games: the ladder, puzzles and past dailies."""

import random
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import islice

from django.utils import timezone

from benchmarks.filling import bulk
from benchmarks.filling.meetings import solved_deals
from benchmarks.filling.streams import Copy, Pattern, Press, moves
from contests.kinds import DAILY
from contests.models import Contest, Rung
from curation.starter_collections import starter_deals
from games.domain.commands import Abandon
from games.domain.decide import ladder_opening, puzzle_opening
from games.domain.difficulties import RELAXED, WITH_CELLS
from games.domain.events import Dealt, Policy
from games.domain.judging import PuzzleTerms
from games.models import GameSummary
from games.rules.deals import deal
from games.store.times import now_ms
from training.models import PuzzleGame, Study
from training.puzzles.glicko import NEW_PLAYER, after_try, puzzle_at
from training.puzzles.puzzle import THEMES
from training.puzzles.shipped import read_puzzles

HOUR_MS = 3600 * 1000
CELLS, LADDER_DEALS, WON_SHARE = 4, 10, 0.65
GIVE_UP = Abandon(id="end")

seeded = random.Random(1)


def hourly(count: int) -> range:
    """Gives that many starting times an hour apart, the last of them some hours ago."""
    last = now_ms() - seeded.randint(HOUR_MS, 1000 * HOUR_MS)
    return range(last - count * HOUR_MS, last, HOUR_MS)


def store_climbs(press: Press, games_by_player: Mapping[int, int]) -> None:
    deals = list(islice(solved_deals(), LADDER_DEALS))

    @cache
    def pattern(index: int, rung: int, *, wins: bool) -> Pattern:
        number, line = deals[index]
        dealt = ladder_opening(number, WITH_CELLS[CELLS], rung, holds_fast_wins=True)
        return press.pattern(dealt, moves(line) if wins else [*moves(line[:10]), GIVE_UP])

    rungs = []
    for player, count in games_by_player.items():
        copies, rung = [], 1
        for started_at in hourly(count):
            wins = seeded.random() < WON_SHARE
            chosen = pattern(seeded.randrange(LADDER_DEALS), rung, wins=wins)
            copies.append(Copy(chosen, player, started_at, seeded.randint(800, 8000)))
            rung = rung + 1 if wins else 1
        climb = previous = ""
        for copy, game_id in zip(copies, press.store(copies), strict=True):
            terms = copy.pattern.state.dealt.policy.contest
            assert terms
            climb = game_id if terms.rung == 1 else climb
            rungs.append(
                {"game_id": game_id, "player_id": player, "cells": CELLS, "is_latest": False}
                | {"deal": terms.sealed_deal, "climb": climb, "number": terms.rung}
                | {"previous": previous}
            )
            previous = game_id
        rungs[-1]["is_latest"] = True
    bulk.insert(Rung, rungs)


def store_tries(press: Press, tries_by_player: Mapping[int, int]) -> None:
    """Each try is a stream of its own, because its first event holds the player's skill."""
    puzzles, copies, tries = read_puzzles(), [], []
    for player, count in tries_by_player.items():
        skill = NEW_PLAYER
        for puzzle, started_at in zip(seeded.sample(puzzles, count), hourly(count), strict=True):
            terms = PuzzleTerms(puzzle.id, puzzle_at(puzzle.rating), skill, puzzle.judgements)
            solves = seeded.gauss(1500, 300) > puzzle.rating
            commands = moves(puzzle.solution) if solves else [GIVE_UP]
            played = press.pattern(puzzle_opening(puzzle.board, terms), commands)
            copies.append(Copy(played, player, started_at, seeded.randint(800, 8000)))
            tries.append({"player_id": player, "puzzle_id": puzzle.id, "counts": True})
            skill = after_try(skill, terms.rating, won=played.state.puzzle_result == "solved")
    stored = zip(tries, press.store(copies), strict=True)
    bulk.insert(PuzzleGame, (row | {"game_id": game_id} for row, game_id in stored))


def store_past_dailies(press: Press, players: Sequence[int]) -> None:
    """Each player has won every past daily from the calendar."""
    lines = {each.number: each.line.split() for each in starter_deals(RELAXED.key)}
    for daily in Contest.objects.filter(kind=DAILY.key, closes_at__lt=timezone.now()):
        assert daily.opens_at
        day, policy = daily.opens_at.date().isoformat(), Policy(False, origin="practice")
        dealt = Dealt(daily.deal, RELAXED.key, deal(daily.deal), policy, daily=day)
        won = press.pattern(dealt, moves(lines[daily.deal]))
        press.store(Copy(won, player, now_ms() - HOUR_MS, 1000) for player in players)


def store_studies(players: Sequence[int]) -> None:
    """Makes up the solver's findings on these players' games, which insights are made from."""
    games = GameSummary.objects.filter(owner__in=players, counts=True).order_by("owner", "pk")
    won = {"ending": Study.Ending.WON, "over_par": 20}
    lost = {"ending": Study.Ending.MISTAKE, "fatal_move": 3, "theme": next(iter(THEMES))}
    rows = (
        {"game_id": game_id, "asked_at": at, "rating": 50} | (won if outcome == "won" else lost)
        for game_id, at, outcome in list(games.values_list("game", "started_at", "outcome"))
    )
    bulk.insert(Study, rows)
