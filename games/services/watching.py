"""Who may see a game. Every route that shows one comes through here."""

from games.services.contests.secrecy import is_revealed
from games.services.errors import Forbidden
from games.services.help import note_help
from games.services.hub import hub
from games.services.live import LiveGame
from games.services.play import on_the_loop
from games.store.threads import reading, settling


async def admit(game: LiveGame, viewer_id: int | None) -> None:
    """Seeing another player's game counts as help with its deal."""
    if viewer_id == game.owner_id:
        return
    if game.is_private:
        raise Forbidden("private_game", "This player keeps their games private.")
    terms = game.state.dealt.policy.contest
    if terms and not await reading.run(is_revealed, terms.id, viewer_id):
        message = "This game is part of a contest, and is hidden for now. Its page says until when."
        raise Forbidden("contest_not_over", message)
    if viewer_id:
        await settling.run(note_help, viewer_id, game.state.dealt.layout, game.id)


def look_at(game_id: str, viewer_id: int | None) -> LiveGame:
    async def look() -> LiveGame:
        game = await hub().current(game_id)
        await admit(game, viewer_id)
        return game

    return on_the_loop(look)


def look_to_export(game_id: str, viewer_id: int | None) -> LiveGame:
    """For a file or a practice game, either of which could be passed on."""
    game = look_at(game_id, viewer_id)
    if game.state.is_withheld:
        raise Forbidden("contest_not_over", "This game can be copied once its contest is over.")
    return game
