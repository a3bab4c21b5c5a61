"""The sheets in the print kit."""

from collections.abc import Sequence

from smallhours.engine import Box, Seat, Sheet
from smallhours.games.simul.character import CORE, DETAILS, Character
from smallhours.games.simul.state import Campaign

_ADVERSARY = Sheet(
    "Adversary", (Box("Name", wide=True), *map(Box, CORE), Box("How many"), Box("Notes", lines=3, wide=True)), 4
)


def sheets(state: Campaign | None, seat: Seat | None) -> Sequence[Sheet]:
    if state is None:
        return _sheet(None), _ADVERSARY
    if own := state.players.get(seat or 0):
        return [_sheet(own.character)]
    return [_sheet(one.character) for one in state.everyone if one.character or one is not state.resting]


def _sheet(sheet: Character | None) -> Sheet:
    values = {one.name: (str(one.level), str(one.now)) for one in sheet.characteristics} if sheet else {}
    boxes = [Box("Name", sheet.name if sheet else "", wide=True)]
    for name, (level, now) in (values or dict.fromkeys(CORE, ("", ""))).items():
        boxes += Box(f"{name}: level", level), Box(f"{name}: now", now)
    boxes.append(Box("Specials", ", ".join(sheet.specials) if sheet else "", wide=True))
    boxes += (Box(name.title(), getattr(sheet, name, ""), wide=name == "appearance") for name in DETAILS)
    boxes += Box("Armour", "Yes" if sheet and sheet.armour else ""), Box("Re-roll tokens", ticks=4)
    return Sheet("Character", tuple(boxes), 2)
