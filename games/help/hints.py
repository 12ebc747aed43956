"""Hints: charges the game for one, and has Curio search for it."""

import asyncio
from concurrent.futures import Future
from contextlib import ExitStack, suppress
from typing import Any, Literal, TypeAlias

import msgspec
from django.db import IntegrityError
from django.db.models import QuerySet

from accounts.fair_use import limits
from games import hooks
from games.domain.commands import AskHint
from games.domain.events import Dealt
from games.domain.state import State
from games.errors import within
from games.jobs.solver_lanes import DEEP, QUICK, Lane
from games.models import HintLine
from games.play.cached_game import CachedGame
from games.play.from_threads import server_command_id
from games.play.game_cache import game_cache
from games.play.help_log import record_help
from games.rules.errors import Refusal
from games.solver.advice import Advice
from games.solver.curio import DEEPER, ORDINARY, Question, advise
from games.solver.plans import Plan
from games.store import rows
from games.store.prepared import prepared
from games.store.threads import reading, slow_writing
from games.store.times import now_ms

Stage: TypeAlias = Literal["starting", "waiting", "searching"]


class Search:
    """The search for one hint, about the position in `state`. The game has counted the hint."""

    def __init__(self, game: CachedGame, state: State, request: AskHint, place: ExitStack) -> None:
        """Starts the search, which gives up its `place` in the solver's queue when it ends."""
        self.id, self.state = request.id, state
        self._game, self._request, self._lane = game, request, _lane_for(request)
        self._future: Future[Any] | None = None
        self.begun_at = now_ms()
        game.searches.append(self)
        place.callback(game.searches.remove, self)
        self._task = asyncio.create_task(self._search())
        self._task.add_done_callback(lambda _: place.close())

    async def advice(self) -> Advice:
        """Waits for the answer. Cancelling the waiter stops the search, and so does `cancel`."""
        try:
            await asyncio.wait([self._task])
        finally:
            self._task.cancel()
        if self._task.cancelled():
            raise Refusal("cancelled", "The search was cancelled.")
        return self._task.result()

    def cancel(self) -> None:
        self._task.cancel()

    def progress(self) -> tuple[Stage, float]:
        if not self._lane.process.is_ready:
            return "starting", 0
        steps = self._lane.process.steps(self._future) if self._future else 0
        budget = (DEEPER if self._request.deeper else ORDINARY).hint
        # Most searches end early in their budget, where a linear bar would barely stir.
        return "searching" if steps else "waiting", round(min(1, steps / budget.steps) ** 0.5, 3)

    async def _search(self) -> Advice:
        turns = [turn.steps for turn in self.state.line]
        plan = await reading.run(_recall, self._game.id)
        asked = self._request
        question = Question(self.state.dealt.layout, turns, plan, asked.deeper, asked.verdict_only)
        answer: tuple[Advice, Plan | None] = await self._lane.run_in_place(
            self._game.owner_id, advise, question, on_submit=self._submitted
        )
        advice, plan = answer
        if plan:
            await slow_writing.run(_remember, self._game.id, plan)
        return advice

    def _submitted(self, future: Future[Any]) -> None:
        self._future = future


async def ask(
    game: CachedGame, player_id: int | None, request: AskHint, source: object = None
) -> Search:
    within(limits.HINTS, player_id)
    game_cache().follow_other_processes()  # one of them may be asked to cancel this search
    dealt = game.state.dealt
    if dealt.policy.assisted and player_id == game.owner_id:
        await reading.run(_refuse_in_contests, game.owner_id, dealt)
    with ExitStack() as place:
        place.enter_context(_lane_for(request).place(player_id))
        # The server picks the command's id. A client could repeat one, and skip the charge.
        state = await game.submit(player_id, AskHint(id=server_command_id()), source)
        await slow_writing.run(record_help, game.owner_id, dealt.layout)
        return Search(game, state, request, place.pop_all())


def _lane_for(request: AskHint) -> Lane:
    return DEEP if request.deeper else QUICK


def searches_of(game: CachedGame, player_id: int) -> list[Search]:
    """The game's searches that are under way in this process."""
    game.check_owner(player_id)
    return game.searches


def _refuse_in_contests(player_id: int, dealt: Dealt) -> None:
    hooks.refuse_during_attempt(player_id, dealt.layout)
    hooks.seals().refuse_if_sealed(dealt)


def _recall(game_id: str) -> Plan | None:
    return next((msgspec.json.decode(plan, type=Plan) for (plan,) in _stored_plan(game_id)), None)


@prepared
def _stored_plan(game_id: str) -> QuerySet[Any, Any]:
    return HintLine.objects.filter(pk=game_id).values_list("plan")


def _remember(game_id: str, plan: Plan) -> None:
    line = HintLine(game_id=game_id, plan=msgspec.json.encode(plan).decode())
    with suppress(IntegrityError):  # the game was purged meanwhile
        rows.insert([line], "replace")
