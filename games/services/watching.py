"""Who may see a game. Every route that shows one comes through here."""

from games.services.errors import Forbidden
from games.services.help import note_help
from games.services.hub import hub
from games.services.live import LiveGame
from games.services.play import on_the_loop
from games.store.threads import writing


async def admit(game: LiveGame, viewer_id: int | None) -> None:
    """Seeing another player's game counts as help with its deal."""
    if viewer_id == game.owner_id:
        return
    if game.is_private:
        raise Forbidden("private_game", "This player keeps their games private.")
    if viewer_id:
        await writing.run(note_help, viewer_id, game.state.dealt.layout, game.id)


def look_at(game_id: str, viewer_id: int | None) -> LiveGame:
    async def look() -> LiveGame:
        game = await hub().current(game_id)
        await admit(game, viewer_id)
        return game

    return on_the_loop(look)
