"""All that bears on what one survivor can do, as one value, and the making of a deed with its offer."""

from functools import lru_cache
from typing import TypeAlias

from msgspec import Struct

from smallhours.engine import Content, Field, Offer, Option, choice
from smallhours.games.holdout import hexes, sums
from smallhours.games.holdout.challenges import Challenge
from smallhours.games.holdout.effects import sentences
from smallhours.games.holdout.state import Base, Place, State, Survivor, Terms
from smallhours.games.holdout.tables import Terrain
from smallhours.games.holdout.view import Check, Deed

Listed: TypeAlias = tuple[Deed, Offer | None]


class Survey(Struct, frozen=True, cache_hash=True):
    """The known map: each place's hex, its location, and whether enemies are there."""

    places: tuple[tuple[str, str, bool], ...]


class Scene(Struct, frozen=True):
    """Nothing in it changes when others act elsewhere, bar the map and the Base; so neither do offers."""

    one: Survivor
    place: Place
    mates: tuple[Survivor, ...]
    base: Base | None
    terms: Terms
    day: int
    ring: tuple[Terrain | None, ...]
    """The terrain of each unexplored neighbour."""
    survey: Survey

    @property
    def home(self) -> Base | None:
        """The Base, if they are at it."""
        return self.base if self.base and self.base.at == self.place.hex else None


def scene_of(state: State, one: Survivor) -> Scene:
    at = one.at
    mates = tuple([other for other in state.survivors.values() if other.at == at and other is not one and other.afoot])
    ring = tuple(map(state.sighted.get, hexes.around(at)))
    return Scene(
        one, state.places[at], mates, state.base, state.terms, state.day, ring, _survey(*state.places.values())
    )


@lru_cache(maxsize=256)
def _survey(*places: Place) -> Survey:
    return Survey(tuple([(place.hex, place.location, bool(place.foes)) for place in places]))


def lacking(cost: int, ap: int) -> str:
    return f"It takes {cost} AP, and you have {ap}." if ap < cost else ""


def listed(
    action: str,
    who: int,
    label: str,
    hint: str = "",
    *,
    target: str = "",
    key: str = "",
    ap: int = 0,
    why: str = "",
    fields: tuple[Field, ...] = (),
    check: Check | None = None,
    due: bool = True,
    moment: int = 0,
) -> Listed:
    """`key` stands for the target in the subject, where targets have no bound."""
    subject = f"{who}:{key or target}" if target else str(who)
    deed = Deed(action, subject, target, label, ap, hint, why, check)
    priced = f"{label} ({ap} AP)" if ap else label
    return deed, None if why else Offer(action, priced, fields, due, subject, hint, moment)


@lru_cache(maxsize=4096)
def listed_check(
    content: Content,
    footing: sums.Footing,
    challenge: Challenge,
    spare: int,
    action: str,
    who: int,
    target: str,
    label: str,
    why: str,
    moment: int = 0,
) -> Listed:
    check = sums.reckon(content, footing, challenge, spare)
    if not (why or check.ways):
        why = "It is out of reach, and you lack the AP to close in and attack."
    fields = () if why else (_ways(check),)
    hint = stakes(challenge)
    return listed(
        action, who, label, hint, target=target, ap=challenge.ap, why=why, fields=fields, check=check, moment=moment
    )


@lru_cache(maxsize=1024)
def stakes(challenge: Challenge) -> str:
    reward = f" Success: {sentences(challenge.reward)}" if challenge.reward else ""
    return f"TN {challenge.tn}.{reward} Failure: {sentences(challenge.failure)} {challenge.note}".strip()


@lru_cache(maxsize=8192)
def _ways(check: Check) -> Field:
    options = []
    for way in check.ways:
        verdict = "a sure success" if way.sure else "a card decides"
        options.append(
            Option(way.value, way.label, f"{sums.in_figures(way.terms)} = {way.total} against {check.tn}: {verdict}.")
        )
    return choice("way", "How", options)
