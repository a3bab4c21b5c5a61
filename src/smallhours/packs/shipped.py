"""The content that comes with a game."""

import inspect
import tomllib
from functools import cache
from pathlib import Path

import msgspec

from smallhours.engine import AnyGame, Content


def folder_of(game: AnyGame) -> Path:
    """Where the game keeps its `content`, its `board` and its manual."""
    return Path(inspect.getfile(type(game))).parent


@cache
def shipped(game: AnyGame) -> Content:
    rows: dict[str, list[object]] = {table.id: [] for table in game.tables}
    for path in sorted((folder_of(game) / "content").glob("*.toml")):
        for table, entries in tomllib.loads(path.read_text(encoding="utf-8")).items():
            rows[table] += entries
    return Content({table.id: [msgspec.convert(row, table.row) for row in rows[table.id]] for table in game.tables})
