"""Weighing Us against Them: from a contest's terms and the sheets to the roll."""

from collections.abc import Mapping
from typing import NamedTuple

from smallhours.engine import Context, Seat
from smallhours.games.simul.character import AVERAGE, CORE, Characteristic
from smallhours.games.simul.pages import EACH_CHOOSES, Adversary
from smallhours.games.simul.state import Campaign
from smallhours.games.simul.terms import Side
from smallhours.games.simul.us_vs_them.odds import Odds, nearest


class Weighed(NamedTuple):
    shares: dict[Seat, Characteristic]
    """What each who takes part brings."""
    us: float
    them: float
    odds: Odds


def weigh(state: Campaign, chosen: Mapping[Seat, str], context: Context) -> Weighed:
    """Where each chooses a characteristic, anyone who has yet to choose is counted at their best."""
    terms, shares = state.terms, {}
    for seat in state.party:
        name, sheet = terms.characteristic or chosen.get(seat), state.character(seat)
        shares[seat] = sheet[name] if name else sheet.best
    opposition = sum(foe.count * prowess(foe.adversary, terms.characteristic) for foe in terms.foes)
    us = _total(terms.us, sum(share.now for share in shares.values()))
    them = _total(terms.them, opposition or terms.people * AVERAGE)

    lead = terms.us.edge - terms.them.edge
    odds = context.cached("nearest", nearest, us / them, lead, terms.d100, len(shares), state.rules.dice)
    return Weighed(shares, us, them, odds)


def prowess(adversary: Adversary, characteristic: str) -> int:
    """Where players choose their best, so does the enemy. In a campaign's own characteristic it is average."""
    levels = dict(zip(CORE, (adversary.strength, adversary.dexterity, adversary.intelligence), strict=True))
    return max(levels.values()) if characteristic == EACH_CHOOSES else levels.get(characteristic, AVERAGE)


def _total(side: Side, counted: int) -> float:
    return ((side.measure or counted) + side.allies) * side.multiplier
