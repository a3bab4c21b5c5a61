"""The list of games. Private."""

import importlib
from functools import cache

from smallhours.engine import AnyGame
from smallhours.engine.text import unknown

GAME_IDS: tuple[str, ...] = (
    # A game's folder is its id with underscores, and that package's `GAME` is the game.
    "night-out",
    "simul",
    "safety-in-numbers",
    "holdout",
)


@cache
def game_named(game_id: str) -> AnyGame:
    if game_id not in GAME_IDS:
        raise unknown("game", game_id, GAME_IDS)
    game: AnyGame = importlib.import_module(f"{__name__}.{game_id.replace('-', '_')}").GAME
    return game


def all_games() -> list[AnyGame]:
    return [game_named(game_id) for game_id in GAME_IDS]
