"""Dealing and finding an entrant's attempt: their one game in a contest."""

from collections.abc import Sequence

from django.conf import settings
from django.db import IntegrityError, transaction
from django.db.models import F

from accounts.fair_use import limits
from accounts.renaming import as_moderated
from contests.dailies.days import with_deal
from contests.hosting import contest_named
from contests.models import Contest, Entry
from contests.phases import deadline_of, phase_of
from contests.references import attach_reference, check_reference, takes_references, use_tickets
from contests.secrecy import require_room_for_an_attempt
from games import storage
from games.domain.decide import contest_opening
from games.domain.difficulties import DIFFICULTIES
from games.domain.events import Record, Terms
from games.errors import Forbidden, within
from games.play.from_threads import current_game
from games.play.starting import OpenedGame, set_aside
from games.rules.errors import Refusal
from games.store.append import create_game
from games.store.times import as_ms, now_ms


def attempt(contest_id: str, player_id: int, nickname: str = "", reference: str = "") -> OpenedGame:
    """The player's attempt. The first call deals it and starts its clock; later calls find it."""
    within(limits.ENTRIES, player_id)
    contest = contest_named(contest_id)
    reference = reference if takes_references(contest) else ""
    opened = _begun(contest, player_id) or _begin(contest, player_id, nickname, reference)
    if reference and not opened.is_new:
        attach_reference(contest, player_id, reference)
    return opened


def _begin(contest: Contest, player_id: int, nickname: str, reference: str) -> OpenedGame:
    _require_open(contest)
    require_room_for_an_attempt(player_id, contest)
    if takes_references(contest):
        check_reference(contest, player_id, reference)
    storage.spend(player_id, storage.GAME + storage.ENTRY)
    contest = with_deal(contest)
    set_aside(player_id)
    try:
        with transaction.atomic():
            _require_open(contest_named(contest.pk))  # the contest may have closed meanwhile
            opened = _deal(contest, player_id)
            if contest.traits.has_lobby:
                _give_racer_game(contest, player_id, opened.game_id)
            else:
                Entry.objects.create(
                    contest=contest,
                    player_id=player_id,
                    game_id=opened.game_id,
                    nickname=as_moderated(nickname, player_id),
                    reference=reference,
                )
                use_tickets(contest, [reference])
        return opened
    except (IntegrityError, Forbidden):
        if begun := _begun(contest, player_id):  # another request has just dealt it
            return begun
        if reference:
            check_reference(contest, player_id, reference)
        raise


def _require_open(contest: Contest) -> None:
    phase = phase_of(contest)
    if phase == "closed":
        raise Refusal("contest_closed", "This contest has closed.")
    if phase != "open":
        raise Refusal("not_started", "This race has not started yet.")


def _begun(contest: Contest, player_id: int) -> OpenedGame | None:
    entry = Entry.objects.filter(contest=contest.pk, player=player_id, stands=True).first()
    if entry and entry.game_id:
        return OpenedGame(entry.game_id, current_game(entry.game_id).state, is_new=False)
    return None


def _deal(contest: Contest, player_id: int) -> OpenedGame:
    dealt = contest_opening(
        Terms(contest.pk, contest.deal, as_ms(deadline_of(contest))),
        DIFFICULTIES[contest.difficulty],
        holds_fast_wins=settings.RATE_LIMITS_ON and contest.traits.is_moderated,
    )
    # Racers share one clock, however late each of them asks for the cards.
    start = as_ms(contest.opens_at) if contest.traits.has_lobby and contest.opens_at else now_ms()
    game, state = create_game(player_id, [Record(1, start, dealt)])
    return OpenedGame(game.id, state, is_new=True)


def _give_racer_game(race: Contest, player_id: int, game_id: str) -> None:
    Contest.objects.filter(pk=race.pk).update(revision=F("revision") + 1)
    if not race.entries.filter(player=player_id, game=None).update(game=game_id):
        raise Forbidden("not_a_racer", "This race began without you. You may watch it.")


def contest_kinds(game_ids: Sequence[str]) -> dict[str | None, str]:
    return dict(Entry.objects.filter(game__in=game_ids).values_list("game", "contest__kind"))
