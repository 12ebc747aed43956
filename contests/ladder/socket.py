"""`/ws/ladder/CELLS`: the first page of a ladder's board, sent again whenever it changes."""

from typing import get_args

from django.http import QueryDict

from contests.ladder.boards import By, board_page
from contests.ladder.climbing import require_ladder
from games.realtime.polling import PollingSocket
from games.rules.errors import BadInput


class LadderSocket(PollingSocket):
    async def opened(self) -> None:
        cells = self.scope["url_route"]["kwargs"]["cells"]
        require_ladder(cells)
        by = QueryDict(self.scope["query_string"]).get("by", "streak")
        if by not in get_args(By):
            raise BadInput("bad_request", "`by` must be `streak` or `best`.")
        await self.follow(_first_page, cells, by)


def _first_page(cells: int, by: By) -> dict[str, object]:
    return {"type": "ladder", "results": board_page(cells, by)[0]}
