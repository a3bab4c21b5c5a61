"""Players' names in place of seat numbers. The types of a game's view say which numbers are seats."""

from collections.abc import Mapping
from functools import cache
from typing import Any, get_args, get_origin, get_type_hints

from msgspec import Struct

from smallhours.engine import Seat, isolate
from smallhours.games import GAME_IDS, game_named


def with_names(game_id: str, view: dict[str, Any], names: Mapping[Seat, str]) -> dict[str, Any]:
    """A server may have a game that this program lacks; its view is left as it is."""
    if game_id not in GAME_IDS:
        return view
    named: dict[str, Any] = _named(view, _hints(type(game_named(game_id)).view)["return"], names)
    return named


@cache
def _hints(holder: Any) -> dict[str, Any]:
    return get_type_hints(holder, include_extras=True)


def _named(value: Any, hint: Any, names: Mapping[Seat, str]) -> Any:
    parts = get_args(hint)
    if hint == Seat:
        return isolate(names[value]) if type(value) is int and value in names else value
    if isinstance(hint, type) and issubclass(hint, Struct) and isinstance(value, dict):
        return {key: _named(part, _hints(hint).get(key), names) for key, part in value.items()}
    if get_origin(hint) is tuple:
        if not isinstance(value, list):
            return value
        hints = parts[:1] * len(value) if parts[-1] is ... else parts
        return [_named(item, each, names) for item, each in zip(value, hints, strict=False)]
    for alternative in parts:
        value = _named(value, alternative, names)
    return value
