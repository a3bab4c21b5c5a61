"""A character away from the table: on paper, or carried to another campaign."""

from collections.abc import Sequence

import msgspec

from smallhours.engine import Box, Keepsake, Malformed, Seat, Sheet, clean, clean_name
from smallhours.games.simul import events as e
from smallhours.games.simul.sheet import (
    CORE,
    DETAIL_LENGTH,
    DETAILS,
    HIGHEST,
    MOST_SPECIALS,
    SPECIAL_LENGTH,
    Character,
    Characteristic,
)
from smallhours.games.simul.state import Campaign, Closed, Play

_ADVERSARY = Sheet(
    "Adversary", (Box("Name", wide=True), *map(Box, CORE), Box("How many"), Box("Notes", lines=3, wide=True)), 4
)


def sheets(state: Campaign | None, seat: Seat | None) -> Sequence[Sheet]:
    if state is None:
        return _sheet(None), _ADVERSARY
    own = state.players.get(seat or 0)
    return [_sheet(player.character) for player in ([own] if own else state.players.values())]


def _sheet(sheet: Character | None) -> Sheet:
    values = {one.name: (str(one.level), str(one.now)) for one in sheet.characteristics} if sheet else {}
    boxes = [Box("Name", sheet.name if sheet else "", wide=True)]
    for name, (level, now) in (values or dict.fromkeys(CORE, ("", ""))).items():
        boxes += Box(f"{name}: level", level), Box(f"{name}: now", now)
    boxes.append(Box("Specials", ", ".join(sheet.specials) if sheet else "", wide=True))
    boxes += (Box(name.title(), getattr(sheet, name, ""), wide=name == "appearance") for name in DETAILS)
    boxes += Box("Armour", "Yes" if sheet and sheet.armour else ""), Box("Re-roll tokens", ticks=4)
    return Sheet("Character", tuple(boxes), 2)


def keepsakes(state: Campaign, seat: Seat) -> Sequence[Keepsake]:
    player = state.players.get(seat)
    return [Keepsake("character", player.living.name, player.living)] if player and player.living else []


def welcomes(state: Campaign, seat: Seat) -> str | None:
    player = state.players.get(seat)
    return "a character" if player and not player.living and not isinstance(state.phase, Closed) else None


def bring(turn: Play, seat: Seat, data: object) -> None:
    """The character keeps what it earned. It has this campaign's own characteristics, and no others."""
    try:
        given = msgspec.convert(data, Character)
    except msgspec.ValidationError as error:
        raise Malformed(f"That is not a Simul character: {error}.") from error
    known = {one.name: one for one in (*turn.state.extras, *given.characteristics)}
    if len(given.specials) > MOST_SPECIALS:
        raise Malformed(f"That character has {len(given.specials)} specials; a sheet holds {MOST_SPECIALS}.")
    details = {name: clean(getattr(given, name), name.title(), longest=DETAIL_LENGTH) for name in DETAILS}
    sheet = Character(
        name=clean_name(given.name, "The character's name"),
        characteristics=tuple(_checked(name, known.get(name)) for name in turn.state.characteristics),
        specials=tuple(clean(one, "A special", longest=SPECIAL_LENGTH) for one in given.specials),
        armour=given.armour,
        **details,
    )
    turn.emit(e.CharacterMade(seat, sheet, brought=True))


def _checked(name: str, given: Characteristic | None) -> Characteristic:
    if given is None:
        raise Malformed(f"That character has no {name}.")
    if not 1 <= given.level <= HIGHEST or not 0 <= given.now <= given.level:
        raise Malformed(f"That character's {name} must have a level from 1 to {HIGHEST}, and stand from 0 up to it.")
    return Characteristic(name, given.level, given.now, given.untreated and given.now < given.level)
