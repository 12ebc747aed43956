"""Entering a contest and reading its standings, through the API."""


def begin(player, contest, **fields):
    return player.post(f"contests/{contest}/attempt", **fields).json()


def column(player, contest, field, rows="results"):
    return [row[field] for row in player.get(f"contests/{contest}").json()[rows]]
