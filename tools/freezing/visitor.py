"""A player of the site that is being frozen, who notes how to read back what they store."""

from typing import Any

from games.rules.board import Board
from games.solver.search import Solver
from tests.support.boards import board_of
from tests.support.client import Player, command
from tests.support.processes import wait_until
from tests.support.server import Server

_solver = Solver()


class Visitor:
    def __init__(self, server: Server, name: str = "") -> None:
        """Without a name, a guest."""
        self.name = name
        token = server.manage("token", name, "--create").stdout.strip() if name else None
        self._player = Player(server, token)
        self.token: str = self._player.token
        self.paths: list[str] = []

    def move_to(self, server: Server) -> None:
        self._player = Player(server, self.token)

    def will_read(self, *paths: str) -> None:
        self.paths += [path for path in paths if path not in self.paths]

    def ask(self, method: str, path: str, **body: object) -> Any:
        answer = self._player.http.request(method, path, json=body or None, timeout=120)
        assert answer.is_success, f"{method} {path}: {answer.text}"
        return answer.json() if answer.content else None

    def get(self, path: str) -> Any:
        return self.ask("GET", path)

    def text_of(self, path: str) -> str:
        return str(self._player.http.get(path).raise_for_status().text)

    def post(self, path: str, **body: object) -> Any:
        answer = self.ask("POST", path, **body)
        if answer and answer.get("type") == "state":
            self.will_read(f"games/{answer['id']}", f"games/{answer['id']}/events")
        return answer

    def wait_for(self, path: str, field: str, value: object) -> None:
        wait_until(lambda: self.get(path).get(field) == value, f"{field} of {path}", 60)

    def send(self, state: Any, kind: str, **fields: object) -> Any:
        return self.post(f"games/{state['id']}/commands", **command(kind, state["head"], **fields))

    def play(self, state: Any, *steps: str) -> Any:
        """Sends moves, and commands by their type, until the game ends."""
        for step in steps:
            if state["status"] in ("won", "abandoned"):
                break
            is_command = step.isalpha() and len(step) > 3
            state = self.send(state, step) if is_command else self.send(state, "move", move=step)
        return state

    def win(self, state: Any) -> Any:
        state = self.play(state, *winning_moves(state))
        assert state["status"] == "won", state
        return state


def winning_moves(state: Any) -> tuple[str, ...]:
    return tuple(_solver.solve(board_of(state)).moves)


def is_lost(board: Board) -> bool:
    return _solver.solve(board).verdict == "unsolvable"
