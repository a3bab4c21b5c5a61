"""Us-vs-Them: which dice to roll, and against what. `board/aid/odds.js` is its twin, and a test holds them equal."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context
from fractions import Fraction
from functools import cached_property, lru_cache

from smallhours.games.simul.us_vs_them.measures import MOST_PLAYERS, USUAL_DICE, Measure, dice_owned, measure, whole

FAR_OFF = 0.05
"""A roll that misses its aim by more than this is pointed out."""
_SUREST = 100.0
"""The ratio that every chance above 99.5% stands for."""
_FOUR_FIGURES = Context(prec=4, rounding=ROUND_HALF_UP)


@dataclass(frozen=True)
class Odds:
    """Each of `players` rolls one `die`; any result of `target` or more is progress for all."""

    die: int
    target: int
    players: int
    aim: float
    """The chance that the two sides call for, which real dice can only come near."""
    closer: "Odds | None" = None
    """The d100 roll, where this one is far off its aim and that one is nearer."""

    @cached_property
    def chance(self) -> Fraction:
        return 1 - Fraction(self.target - 1, self.die) ** self.players

    @property
    def chance_with_reroll(self) -> Fraction:
        return 1 - (1 - self.chance) ** 2

    @property
    def far_off(self) -> bool:
        return _miss(self) > FAR_OFF

    def __str__(self) -> str:
        which = "any " if self.players > 1 else ""
        more = " or more" if self.target < self.die else ""
        return f"Roll {self.players}d{self.die}, {which}{self.target}{more}: {percent(self.chance)}"


def us_vs_them(
    us: Measure,
    them: Measure,
    *,
    players: int = 3,
    our_advantages: int = 0,
    their_advantages: int = 0,
    d100: bool = False,
    dice: Iterable[int] = USUAL_DICE,
) -> Odds:
    ratio = measure(us, "Us") / measure(them, "Them")
    lead = whole(our_advantages, "Our advantages", 0) - whole(their_advantages, "Their advantages", 0)
    return nearest(ratio, lead, bool(d100), whole(players, "Players", 1, MOST_PLAYERS), dice_owned(dice))


def percent(chance: Fraction | float) -> str:
    """To the nearest point, but never a flat 0% or 100%: either result is always possible."""
    points = math.floor(float(chance) * 100 + 0.5 + 1e-9)
    return "under 1%" if points < 1 else "over 99%" if points > 99 else f"{points}%"


def nearest(ratio: float, lead: int, d100: bool, players: int, dice: tuple[int, ...]) -> Odds:
    """`lead` is our advantages less theirs."""
    if lead:
        weight = 2 * math.log(abs(lead) + 1)
        ratio = ratio * weight if lead > 0 else ratio / weight
    # Far beyond the surest roll, floats could no longer tell which candidate is nearest.
    ratio = _rounded(min(ratio, _SUREST))
    odds = _roll(ratio, players, (*dice, 100) if d100 else dice)
    if not d100 and odds.far_off and _miss(finer := _roll(ratio, players, (*dice, 100))) < _miss(odds):
        return Odds(odds.die, odds.target, players, odds.aim, finer)
    return odds


def _roll(ratio: float, players: int, dice: tuple[int, ...]) -> Odds:
    """Of two candidates that are as near, the first is taken."""
    _, die, target = min(_candidates(players, dice), key=lambda candidate: abs(candidate[0] - ratio))
    return Odds(die, target, players, _aim(ratio))


@lru_cache(64)
def _candidates(players: int, dice: tuple[int, ...]) -> tuple[tuple[float, int, int], ...]:
    """Each roll that a party could make: the ratio that it stands for, its die and its target."""
    return tuple(
        (_rounded(_ratio(_rounded(1 - ((target - 1) / die) ** players))), die, target)
        for die in dice
        for target in range(2, die + 1)
    )


def _ratio(chance: float) -> float:
    if chance <= 0.5:
        return 2 * chance
    if chance <= 0.75:
        return 4 * chance - 1
    return 1 / (2 * (1 - chance)) if chance <= 0.995 else _SUREST


def _aim(ratio: float) -> float:
    """The inverse of `_ratio`."""
    if ratio <= 1:
        return ratio / 2
    return (ratio + 1) / 4 if ratio <= 2 else 1 - 1 / (2 * ratio)


def _miss(odds: Odds) -> float:
    # Rounded, so that a miss of exactly five points is not tipped over the line by a float's last digit.
    return round(abs(1 - ((odds.target - 1) / odds.die) ** odds.players - odds.aim), 9)


def _rounded(number: float) -> float:
    """To four significant figures, halves upward, as a browser's `toPrecision` does."""
    return float(_FOUR_FIGURES.create_decimal_from_float(number))
