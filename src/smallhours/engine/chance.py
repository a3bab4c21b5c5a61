"""Chance is asked for. A generator answers, or people with real coins, dice and cards do."""

from collections.abc import Sequence
from random import Random
from typing import Literal, Protocol

from msgspec import Struct

from smallhours.engine.offers import Value
from smallhours.engine.seats import Seat

HEADS = "heads"
TAILS = "tails"


class Ask(Struct, frozen=True):
    """One toss, roll or draw that a person could make with the real thing."""

    kind: Literal["coin", "die", "card"]
    label: str
    """What it is for, as an order: "Toss for the nurse". Everyone may read it."""
    outcomes: tuple[Value, ...]
    """Equally likely. Only the seat that is asked sees them."""
    seat: Seat | None
    """Who would make it; None for whoever made the move."""


class Chance(Protocol):
    def answer(self, asks: Sequence[Ask]) -> Sequence[Value]:
        """An outcome for each ask, all made at the same time."""

    def pick(self, size: int) -> int:
        """An index below `size`, for a choice that is the program's at any table."""


class RandomChance:
    """Answers from the generator that it is handed: the system's at a live table, a seeded one in simulation."""

    def __init__(self, generator: Random) -> None:
        self._random = generator.random

    def answer(self, asks: Sequence[Ask]) -> Sequence[Value]:
        return [ask.outcomes[self.pick(len(ask.outcomes))] for ask in asks]

    def pick(self, size: int) -> int:
        return int(self._random() * size)
