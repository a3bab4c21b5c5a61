"""Every event of a night. Each keeps its own books and tells its own line."""

import operator
from functools import reduce

from smallhours.games.night_out.events import challenges, effects, hours, people, threats
from smallhours.games.night_out.events.base import NightEvent

ANY_EVENT = reduce(
    operator.or_,
    (
        kind
        for chapter in (people, hours, threats, challenges, effects)
        for kind in vars(chapter).values()
        if isinstance(kind, type) and issubclass(kind, NightEvent) and kind is not NightEvent
    ),
)
