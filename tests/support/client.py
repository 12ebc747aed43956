"""A program that plays through the public API of a real server."""

import itertools
import json

import httpx
from websockets.sync.client import connect

_ids = itertools.count()


def command(kind, after=None, **fields):
    return {"type": kind, "id": f"c{next(_ids)}", "after": after, **fields}


def chain(moves, after=None):
    """Move commands, each after the one before."""
    commands = []
    for move in moves:
        commands.append(command("move", after, move=move))
        after = commands[-1]["id"]
    return commands


class Player:
    def __init__(self, server, token=None):
        self.server = server
        self.http = httpx.Client(base_url=f"{server.url}/api/v1/", timeout=30, verify=False)
        self.token = token or self.http.post("guests").json()["token"]
        self.http.headers["Authorization"] = f"Bearer {self.token}"

    def new_game(self, deal=1, difficulty="easy"):
        response = self.http.post("games", json={"difficulty": difficulty, "deal": deal})
        assert response.status_code == 201, response.text
        return response.json()["id"]

    def state(self, game):
        return self.http.get(f"games/{game}").json()

    def events(self, game):
        return self.http.get(f"games/{game}/events").json()["results"]

    def send(self, game, body):
        return self.http.post(f"games/{game}/commands", json=body)

    def socket(self, game, **options):
        headers = {"Authorization": f"Bearer {self.token}"}
        return Socket(self.server, f"/ws/games/{game}", additional_headers=headers, **options)


class Socket:
    def __init__(self, server, path, **options):
        url = f"ws://127.0.0.1:{server.port}{path}"
        self.connection = connect(url, max_queue=None, proxy=None, **options).__enter__()
        self.first = self.receive()

    def send(self, message):
        self.connection.send(json.dumps(message) if isinstance(message, dict) else message)

    def receive(self, timeout=20):
        return json.loads(self.connection.recv(timeout))

    def ask(self, message):
        self.send(message)
        return self.receive()

    def until(self, *types):
        """Every frame up to the first of one of these types. It allows for a first compilation."""
        frames = [self.receive(90)]
        while frames[-1]["type"] not in types:
            frames.append(self.receive(90))
        return frames

    def wait_for_version(self, version, timeout=20):
        while (state := self.receive(timeout)).get("version", 0) < version:
            pass
        return state

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.connection.close()
