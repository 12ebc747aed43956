"""Enters players in a tournament, and deals their attempts.

Hundreds may ask in the second that it starts, so their requests share transactions.
"""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from django.db import transaction
from more_itertools import map_reduce

from accounts.models import NameChange
from accounts.renaming import as_moderated
from contests.models import Entrant, Entry, Membership, Tournament
from contests.references import (
    NOT_INVITED,
    OTHER_REFERENCE,
    REFERENCE_USED,
    uninvited,
    use_tickets,
    used,
)
from contests.tournaments.drawing import DEALS_AHEAD
from contests.tournaments.finding import round_ids, tournament_for
from games.domain.decide import contest_opening
from games.domain.difficulties import DIFFICULTIES
from games.domain.events import Record, Terms
from games.errors import Forbidden, NotFound, TooFast
from games.play.starting import OpenedGame
from games.rules.errors import Refusal
from games.store.append import create_games
from games.store.times import as_ms, now_ms

MOST_ENTRANTS = 1000


class Asking(NamedTuple):
    """One player's request to enter. `no_room` is the refusal if they may store nothing more."""

    player_id: int
    nickname: str
    reference: str
    wants_cards: bool
    no_room: TooFast | None = None


class Undrawn(NamedTuple):
    """The player's next deal has yet to be drawn."""

    tournament: Tournament
    position: int


# A new game, the id of an open one, or None for a player who asked only to join.
Answer: TypeAlias = OpenedGame | str | Undrawn | Refusal | None


@transaction.atomic
def enter(tournament_id: str, askings: Sequence[Asking]) -> list[Answer]:
    """Answers each request, in order. No two of them may be from one player."""
    locked = Tournament.objects.select_for_update(no_key=True).filter(pk=tournament_id)
    if not (tournament := locked.first()):
        return [NotFound("tournament") for _ in askings]
    askings = _with_moderated_names(askings)
    desk = _Desk(tournament, askings)
    answers: dict[int, Answer] = {}
    for asking in askings:
        try:
            answers[asking.player_id] = desk.answer(asking)
        except Refusal as refusal:
            answers[asking.player_id] = refusal
    answers |= desk.save()
    return [answers[asking.player_id] for asking in askings]


def _with_moderated_names(askings: Sequence[Asking]) -> list[Asking]:
    changes = NameChange.objects.filter(player_id__in=[a.player_id for a in askings if a.nickname])
    renamed = set(changes.values_list("player_id", flat=True))
    return [
        each._replace(nickname=as_moderated(each.nickname, each.player_id))
        if each.player_id in renamed
        else each
        for each in askings
    ]


class _Desk:
    """Reads what a batch of requests needs at once, and saves what they come to at once."""

    def __init__(self, tournament: Tournament, askings: Sequence[Asking]) -> None:
        self._tournament, self._status = tournament, tournament.status
        players = [asking.player_id for asking in askings]
        entrants = Entrant.objects.filter(tournament=tournament)
        self._entrants = {each.player_id: each for each in entrants.filter(player__in=players)}
        is_anyone_new = len(self._entrants) < len(players)
        self._count = entrants.filter(is_removed=False).count() if is_anyone_new else 0
        self._used = used(tournament, [asking.reference for asking in askings])
        new = [each.reference for each in askings if each.player_id not in self._entrants]
        self._uninvited = uninvited(tournament, new)
        members = Membership.objects.filter(club=tournament.club_id, player__in=players)
        # Those who may enter, with the names that their club knows them by.
        self._allowed = (
            dict(members.values_list("player", "nickname"))
            if tournament.club_id
            else dict.fromkeys(players, "")
        )
        self._rounds = round_ids(tournament)
        self._deals = dict(tournament.rounds.values_list("pk", "deal"))
        entries = Entry.objects.filter(contest__in=self._rounds, player__in=players, stands=True)
        rows = entries.values_list("player", "contest", "game", "game__summary__outcome")
        self._attempts = map_reduce(rows, lambda row: row[0], lambda row: row[1:])
        self._joining: list[Entrant] = []
        self._to_deal: dict[int, str] = {}

    def answer(self, asking: Asking) -> Answer:
        if asking.player_id not in self._allowed:
            raise NotFound("tournament")
        entrant = self._entrants.get(asking.player_id)
        if entrant and entrant.is_removed:
            raise Forbidden("removed", "The organiser has removed you from this tournament.")
        if self._status == "closed":
            raise Refusal("contest_closed", "This tournament has closed.")
        if asking.wants_cards and self._status == "scheduled":
            raise Refusal("not_started", "This tournament has not started yet.")
        if not entrant and asking.reference in self._uninvited:
            raise Forbidden("not_invited", NOT_INVITED)
        self._claim_reference(entrant, asking.reference)
        if entrant:
            self._update(entrant, asking)
        else:
            self._join(asking)
        return self._next_attempt(asking) if asking.wants_cards else None

    def _claim_reference(self, entrant: Entrant | None, reference: str) -> None:
        if not reference or (entrant and entrant.reference == reference):
            return
        if entrant and entrant.reference:
            raise Refusal("other_reference", OTHER_REFERENCE)
        if reference in self._used:
            raise Refusal("reference_used", REFERENCE_USED)
        self._used.add(reference)

    def _update(self, entrant: Entrant, asking: Asking) -> None:
        """Fills in a name or a reference that the entrant lacks. Neither can be changed."""
        given = {"nickname": asking.nickname, "reference": asking.reference}
        if new := {key: text for key, text in given.items() if text and not getattr(entrant, key)}:
            Entrant.objects.filter(pk=entrant.pk).update(**new)
            use_tickets(self._tournament, [new.get("reference", "")])

    def _join(self, asking: Asking) -> None:
        if asking.no_room:
            raise asking.no_room
        if self._count >= MOST_ENTRANTS:
            raise Refusal("tournament_full", f"This tournament has its {MOST_ENTRANTS:,} entrants.")
        self._count += 1
        self._joining.append(
            Entrant(
                tournament=self._tournament,
                player_id=asking.player_id,
                nickname=self._allowed[asking.player_id] or asking.nickname,
                reference=asking.reference,
            )
        )

    def _next_attempt(self, asking: Asking) -> Answer:
        attempts = {each[0]: each[1:] for each in self._attempts.get(asking.player_id, ())}
        begun = (attempts[each] for each in self._rounds if each in attempts)
        if unfinished := next((game for game, outcome in begun if not outcome), None):
            return str(unfinished)
        if not (following := next((each for each in self._rounds if each not in attempts), None)):
            raise Refusal("all_played", "You have played every deal of this tournament.")
        if asking.no_room:
            raise asking.no_room
        if following not in self._deals:
            return Undrawn(self._tournament, self._rounds.index(following) + 1)
        self._to_deal[asking.player_id] = following
        return None

    def save(self) -> dict[int, Answer]:
        """Saves the new entrants and attempts, and returns each player's new game."""
        Entrant.objects.bulk_create(self._joining)
        use_tickets(self._tournament, [each.reference for each in self._joining])
        if not self._to_deal:
            return {}
        openings = {each: self._opening(each) for each in set(self._to_deal.values())}
        made = create_games([(who, [openings[each]]) for who, each in self._to_deal.items()])
        Entry.objects.bulk_create(
            Entry(contest_id=self._to_deal[game.owner_id], player_id=game.owner_id, game=game)
            for game, _ in made
        )
        furthest = max(map(self._rounds.index, openings)) + 1
        wanted = min(furthest + DEALS_AHEAD, self._tournament.deals)
        if wanted > max(len(self._deals), self._tournament.wanted or 0):
            Tournament.objects.filter(pk=self._tournament.pk).update(wanted=wanted)
        return {game.owner_id: OpenedGame(game.id, state, is_new=True) for game, state in made}

    def _opening(self, contest_id: str) -> Record:
        tournament = self._tournament
        terms = Terms(
            contest_id,
            self._deals[contest_id],
            as_ms(tournament.closes_at),
            undo="any" if tournament.undo else "never",
        )
        dealt = contest_opening(terms, DIFFICULTIES[tournament.difficulty], holds_fast_wins=False)
        return Record(1, now_ms(), dealt)


@transaction.atomic
def leave(tournament_id: str, player_id: int) -> None:
    """Takes back an entry, unless its first deal has been seen. Doing so again changes nothing."""
    tournament = tournament_for(tournament_id, player_id)
    Tournament.objects.select_for_update(no_key=True).get(pk=tournament_id)
    if Entry.objects.filter(contest__in=round_ids(tournament), player=player_id).exists():
        raise Refusal("already_begun", "You have begun this tournament, so your row stays.")
    leaving = tournament.entrants.filter(player=player_id, is_removed=False)
    tournament.tickets.filter(reference__in=leaving.values("reference")).update(is_used=False)
    leaving.delete()
