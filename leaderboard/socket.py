"""`/ws/leaderboards/DIFFICULTY`: a leaderboard's first page, sent again whenever it changes."""

from django.http import QueryDict

from games.realtime.polling import PollingSocket
from leaderboard.definitions import Leaderboard, Wins, chosen_leaderboard
from leaderboard.ranking import page


class LeaderboardSocket(PollingSocket):
    async def opened(self) -> None:
        query = QueryDict(self.scope["query_string"]).dict()
        leaderboard, wins = chosen_leaderboard(
            self.scope["url_route"]["kwargs"]["difficulty"], query
        )
        await self.follow(_first_page, leaderboard, wins)


def _first_page(leaderboard: Leaderboard, wins: Wins) -> dict[str, object]:
    return {"type": "leaderboard", "results": page(leaderboard, wins).rows}
