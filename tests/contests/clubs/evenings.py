"""A club's tournaments, played quickly: an entrant's place depends on their cards home."""

from datetime import timedelta

from django.utils import timezone

from contests.models import Contest, Entrant, Entry, Tournament
from contests.tournaments.finding import round_id
from contests.tournaments.hosting import hold
from games.domain.difficulties import EASY
from games.models import Game
from leaderboard.models import Result


def evening(club, clock, cards_home):
    """Stores a closed tournament with these cards home for each player, and waits a day."""
    now = timezone.now()
    times = {"opens_at": now, "closes_at": now + timedelta(hours=1)}
    tournament = hold(None, EASY, 1, club_id=club.removeprefix("clubs/"), **times)
    add_results(tournament, cards_home)
    clock.shift(timedelta(days=1))
    return tournament


def add_results(tournament: Tournament, cards_home):
    deal = Contest.objects.create(
        id=round_id(tournament.pk, 1),
        kind="tournament",
        deal=1,
        tournament=tournament,
        position=1,
        opens_at=tournament.opens_at,
        closes_at=tournament.closes_at,
    )
    for player, cards in cards_home.items():
        game = Game.objects.create(owner=player.user)
        Entrant.objects.create(tournament=tournament, player=player.user)
        Entry.objects.create(contest=deal, player=player.user, game=game)
        Result.with_contests.create(
            **dict.fromkeys(["moves", "elapsed_ms", "undos", "hints", "won", "too_fast"], 0),
            game=game,
            owner=player.user,
            contest=deal.pk,
            cards_home=cards,
            finished_at=timezone.now(),
        )
