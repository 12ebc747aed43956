"""The REST views of puzzles and skills."""

from drf_spectacular.utils import OpenApiParameter, extend_schema
from msgspec import Struct, convert
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import player_id
from games.api.new_games import OPENED, opened_answer
from games.rules.errors import BadInput, shortened
from leaderboard.api import START, Paging, next_page
from training.puzzles.debrief import Debrief, debrief
from training.puzzles.offer import Offer, offer_to
from training.puzzles.playing import next_puzzle, retry
from training.puzzles.puzzle import THEMES
from training.puzzles.settled import SkillRow, skills_page
from training.puzzles.skills import Skill, Try, skill_of, tries_of


class PuzzleChoice(Struct, forbid_unknown_fields=True):
    """`theme` is a key from `GET puzzles/themes`. `own` asks for one from your lost games."""

    theme: str | None = None
    own: bool = False


class DebriefQuery(Struct):
    answer: bool = False


class Tries(Struct):
    results: list[Try]
    next: str | None


class SkillsPage(Struct):
    results: list[SkillRow]
    next: str | None
    you: SkillRow | None


class NextPuzzle(APIView):
    @extend_schema(request=PuzzleChoice, responses=OPENED)
    def post(self, request: Request) -> Response:
        """Your open puzzle (200), or a new one near your skill (201). Play it by commands."""
        choice = convert(request.data, PuzzleChoice)
        if choice.theme and choice.theme not in THEMES:
            raise BadInput(
                "bad_request",
                f"“{shortened(choice.theme)}” is not a theme. Choose from {', '.join(THEMES)}.",
            )
        return opened_answer(next_puzzle(player_id(request), choice.theme, own=choice.own))


class Retry(APIView):
    @extend_schema(request=None, responses=OPENED)
    def post(self, request: Request, puzzle_id: str) -> Response:
        """Try one of your puzzles again, unrated (201). If a try is open, you get that (200)."""
        return opened_answer(retry(player_id(request), puzzle_id))


class OwnSkill(APIView):
    @extend_schema(responses=Skill)
    def get(self, request: Request) -> Response:
        """Your skill, by Glicko-2."""
        return Response(skill_of(player_id(request)))


class History(APIView):
    @extend_schema(parameters=[START], responses=Tries)
    def get(self, request: Request) -> Response:
        """Your tries at puzzles, latest first."""
        start = convert(request.query_params.dict(), Paging, strict=False).start
        tries, has_more = tries_of(player_id(request), start)
        return Response(Tries(tries, next_page(request, start, has_more)))


class Skills(APIView):
    permission_classes = (AllowAny,)

    @extend_schema(parameters=[START], responses=SkillsPage)
    def get(self, request: Request) -> Response:
        """The accounts whose skill has settled, best first, 50 a page."""
        start = convert(request.query_params.dict(), Paging, strict=False).start
        rows, has_more, you = skills_page(start, request.user.pk)
        return Response(SkillsPage(rows, next_page(request, start, has_more), you))


class Themes(APIView):
    permission_classes = (AllowAny,)

    @extend_schema(responses=Offer)
    def get(self, request: Request) -> Response:
        """The themes, and how you have done at each."""
        return Response(offer_to(request.user.pk))


class GameDebrief(APIView):
    @extend_schema(parameters=[OpenApiParameter("answer", bool)], responses=Debrief)
    def get(self, request: Request, game_id: str) -> Response:
        """What your ended try at a puzzle did to your skill, and why its last move lost."""
        query = convert(request.query_params.dict(), DebriefQuery, strict=False)
        return Response(debrief(game_id, player_id(request), with_answer=query.answer))
