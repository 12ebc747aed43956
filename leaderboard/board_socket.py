"""`/ws/leaderboards/DIFFICULTY`: a board's first page, sent again whenever it changes."""

from django.http import QueryDict

from games.realtime.polling import PollingSocket
from leaderboard.boards import Board, Wins, chosen_board
from leaderboard.ranking import page


class BoardSocket(PollingSocket):
    async def opened(self) -> None:
        query = QueryDict(self.scope["query_string"]).dict()
        board, wins = chosen_board(self.scope["url_route"]["kwargs"]["difficulty"], query)
        await self.follow(_first_page, board, wins)


def _first_page(board: Board, wins: Wins) -> dict[str, object]:
    return {"type": "leaderboard", "results": page(board, wins)[0]}
