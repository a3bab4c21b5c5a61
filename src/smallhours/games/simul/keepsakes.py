"""A character that is carried to another campaign."""

from collections.abc import Sequence

import msgspec
from msgspec.structs import asdict

from smallhours.engine import Keepsake, Malformed, Seat, clean, clean_name
from smallhours.games.simul.character import (
    DETAIL_LENGTH,
    DETAILS,
    HIGHEST,
    MOST_SPECIALS,
    SPECIAL_LENGTH,
    Character,
    Characteristic,
)
from smallhours.games.simul.events.characters import CharacterMade
from smallhours.games.simul.state import Campaign, Closed, Play
from smallhours.pictures import upload_id

_MOST_DORMANT = 12
_MOST_STEPS = 99


class Carried(Character, frozen=True, kw_only=True):
    steps: int = 0
    """Level-ups earned and not yet taken."""


def keepsakes(state: Campaign, seat: Seat) -> Sequence[Keepsake]:
    player = state.resting if seat == state.storyteller else state.players.get(seat)
    if not player:
        return []
    sheets = [("character", sheet, player.steps)] if (sheet := player.living) else []
    sheets += ((f"spare-{number}", *one) for number, one in enumerate(player.spare, 1))
    return [Keepsake(key, sheet.name, Carried(**asdict(sheet), steps=steps)) for key, sheet, steps in sheets]


def welcomes(state: Campaign, seat: Seat) -> str | None:
    player = state.players.get(seat)
    return "a character" if player and not player.living and not isinstance(state.phase, Closed) else None


def bring(turn: Play, seat: Seat, data: object) -> None:
    """The character keeps what it earned. Characteristics that this campaign does not use lie dormant."""
    try:
        given = msgspec.convert(data, Carried)
    except msgspec.ValidationError as error:
        raise Malformed(f"That is not a Simul character: {error}.") from error
    known = {one.name.casefold(): one for one in (*turn.state.extras, *given.dormant, *given.characteristics)}
    used = tuple(_checked(name, known.pop(name.casefold(), None)) for name in turn.state.characteristics)
    if len(known) > _MOST_DORMANT or not 0 <= given.steps <= _MOST_STEPS:
        raise Malformed(f"A sheet keeps up to {_MOST_DORMANT} unused characteristics and {_MOST_STEPS} level-ups.")
    if len(given.specials) > MOST_SPECIALS:
        raise Malformed(f"That character has {len(given.specials)} specials; a sheet holds {MOST_SPECIALS}.")
    details = {name: clean(getattr(given, name), name.title(), longest=DETAIL_LENGTH) for name in DETAILS}
    sheet = Character(
        name=clean_name(given.name, "The character's name"),
        characteristics=used,
        dormant=tuple(_checked(clean_name(one.name, "A characteristic's name"), one) for one in known.values()),
        specials=tuple(clean(one, "A special", longest=SPECIAL_LENGTH) for one in given.specials),
        armour=given.armour,
        picture=given.picture if upload_id(given.picture) else "",
        **details,
    )
    turn.emit(CharacterMade(seat, sheet, brought=True, steps=given.steps))


def _checked(name: str, given: Characteristic | None) -> Characteristic:
    if given is None:
        raise Malformed(f"That character has no {name}.")
    if not 1 <= given.level <= HIGHEST or not 0 <= given.now <= given.level:
        raise Malformed(f"That character's {name} must have a level from 1 to {HIGHEST}, and stand from 0 up to it.")
    return Characteristic(name, given.level, given.now, given.untreated and given.now < given.level)
