"""The WebSocket routes."""

from django.urls import path, re_path

from contests.ladder.socket import LadderSocket
from contests.races.socket import RaceSocket
from contests.standings.socket import StandingsSocket
from contests.tournaments.socket import TournamentSocket
from games.realtime.game_socket import GameSocket
from games.realtime.socket import Socket
from leaderboard.socket import LeaderboardSocket

socket_routes = [
    path("ws/contests/<slug:contest_id>", StandingsSocket.as_asgi()),
    path("ws/games/<slug:game_id>", GameSocket.as_asgi()),
    path("ws/ladder/<int:cells>", LadderSocket.as_asgi()),
    path("ws/leaderboards/<str:difficulty>", LeaderboardSocket.as_asgi()),
    path("ws/races/<slug:contest_id>", RaceSocket.as_asgi()),
    path("ws/tournaments/<slug:tournament_id>", TournamentSocket.as_asgi()),
    re_path("", Socket.as_asgi()),
]
