"""Any game's view as an outline, knowing nothing of the game."""

from collections.abc import Iterator, Mapping
from typing import Any, TypeAlias

from smallhours.engine import DECK_WITH_JOKERS, Seat, isolate

Row: TypeAlias = tuple[int, str, str]
"""A depth, a label and what it holds."""

_FACES = {card.value: card.face for card in DECK_WITH_JOKERS}
_TITLES = ("name", "title", "label")
_ONE_LINE = 160


def outline(view: Mapping[str, Any], names: Mapping[Seat, str]) -> dict[str, list[Row]]:
    """The rows of each part of the view that holds something."""
    return {key: list(_rows(key, value, 0, names)) for key, value in view.items() if _holds(value)}


def _holds(value: object) -> bool:
    if isinstance(value, dict | list):
        return any(map(_holds, value.values() if isinstance(value, dict) else value))
    return value is not None and value is not False and value != ""


def _rows(key: str, value: Any, depth: int, names: Mapping[Seat, str]) -> Iterator[Row]:
    label, words = _label(key), _words(key, value, names)
    nested = isinstance(value, list) and any(isinstance(item, dict) for item in value)
    if not isinstance(value, dict | list) or len(words) <= (_ONE_LINE // 3 if nested else _ONE_LINE):
        yield depth, label, words
    elif isinstance(value, list):
        if label:
            yield depth, label, ""
        for item in filter(_holds, value):
            yield from _rows("", item, depth + bool(label), names)
    else:
        title, rest = _titled(value, names)
        long = {key: part for key, part in rest.items() if len(_words(key, part, names)) > _ONE_LINE // 3}
        short = _pairs({key: part for key, part in rest.items() if key not in long}, names)
        yield depth, label, " — ".join(filter(None, [title, short]))
        for inner, part in long.items():
            yield from _rows(inner, part, depth + 1, names)


def _words(key: str, value: Any, names: Mapping[Seat, str], *, inner: bool = False) -> str:
    match value:
        case True:
            return "yes"
        case int() if key.split("_")[-1] in ("seat", "seats") and value in names:
            return isolate(names[value])
        case float():
            return f"{value:.3g}"
        case str():
            return value if key in _TITLES else _FACES.get(value) or isolate(value)
        case list():
            return ", ".join(_words(key, item, names, inner=True) for item in value if _holds(item))
        case dict():
            title, rest = _titled(value, names)
            pairs = _pairs(rest, names)
            if inner:
                return " ".join(filter(None, [title, pairs and f"({pairs})"]))
            return " — ".join(filter(None, [title, pairs]))
        case _:
            return str(value)


def _titled(record: Mapping[str, Any], names: Mapping[Seat, str]) -> tuple[str, dict[str, Any]]:
    """What a record is called, and the rest of it. One that has a name needs no id."""
    rest = {key: value for key, value in record.items() if _holds(value)}
    for key in (*_TITLES, "seat", "kind", "type"):
        if key in rest:
            title = isolate(_words(key, rest.pop(key), names))
            return title, {key: value for key, value in rest.items() if key != "id"}
    return "", rest


def _pairs(record: Mapping[str, Any], names: Mapping[Seat, str]) -> str:
    return " · ".join(
        _label(key).lower() + ("" if value is True else f" {_words(key, value, names, inner=True)}")
        for key, value in record.items()
    )


def _label(key: str) -> str:
    return key[:1].upper() + key[1:].replace("_", " ")
