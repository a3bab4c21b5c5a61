"""`--option NAME=VALUE`: a game's lobby options, set from the command line."""

from collections.abc import Iterable, Sequence
from typing import Annotated

import typer

from smallhours.engine import Choice, Field, Flag, Malformed, Many, Number
from smallhours.engine.text import unknown

Settings = Annotated[
    list[str] | None, typer.Option("--option", metavar="NAME=VALUE", help="Set one of the game's options. Repeatable.")
]
_FLAGS = {"true": True, "yes": True, "on": True, "1": True, "false": False, "no": False, "off": False, "0": False}


def read_options(fields: Sequence[Field], settings: Iterable[str]) -> dict[str, object]:
    known = {field.name: field for field in fields}
    options = {}
    for setting in settings:
        name, equals, text = setting.partition("=")
        if name not in known:
            raise unknown("option", name, known)
        if not equals:
            raise Malformed(f"An option is written NAME=VALUE: {name}=…")
        options[name] = _value(known[name], text)
    return options


def _value(field: Field, text: str) -> object:
    match field:
        case Choice():
            return _chosen(field, text)
        case Many():
            return [_chosen(field, word.strip()) for word in text.split(",") if word.strip()]
        case Number():
            try:
                return int(text)
            except ValueError:
                raise Malformed(f"{field.name} takes a whole number from {field.min} to {field.max}.") from None
        case Flag():
            if text.lower() not in _FLAGS:
                raise Malformed(f"{field.name} takes yes or no.")
            return _FLAGS[text.lower()]
        case _:
            return text


def _chosen(field: Choice | Many, text: str) -> object:
    values = {str(option.value): option.value for option in field.choices}
    if text not in values:
        raise unknown(field.name, text, values)
    return values[text]
