"""Rates with 95% confidence intervals."""

from math import sqrt
from statistics import NormalDist

from msgspec import Struct

_Z = NormalDist().inv_cdf(0.975)
_DIGITS = 6


class Rate(Struct, frozen=True):
    rate: float
    low: float
    high: float
    of: int
    """The number of trials behind it."""

    def __str__(self) -> str:
        return f"{self.rate:.1%} ({self.low * 100:.1f}–{self.high * 100:.1f})"


def proportion(hits: float, trials: float, *, of: int | None = None) -> Rate:
    """Wilson's score interval, which stays honest near 0% and 100%."""
    rate, spread = hits / trials, _Z * _Z / trials
    middle = (rate + spread / 2) / (1 + spread)
    reach = _Z * sqrt(max(rate * (1 - rate), 0) / trials + spread / (4 * trials)) / (1 + spread)
    low, high = max(0.0, middle - reach), min(1.0, middle + reach)
    return Rate(round(rate, _DIGITS), round(low, _DIGITS), round(high, _DIGITS), of or round(trials))


def mean_share(total: int, squares: int, games: int, whole: int) -> Rate:
    """The mean of one share a game, each counted out of `whole`.

    The characters of a party die together, so they are not separate trials. This is Wilson's interval at the number
    of separate trials that would give the variance seen between games.
    """
    scatter = games * squares - total * total
    widest = total * (games * whole - total)
    trials = games + (games - 1) * (widest / scatter - 1) if scatter else games
    return proportion(total / (games * whole) * trials, trials, of=games)
