"""The random player that every game has."""

from collections.abc import Sequence
from random import Random

from smallhours.engine.game import Answer, AnyGame, Bot
from smallhours.engine.offers import Choice, Field, Flag, Many, Number, Offer
from smallhours.engine.text import unknown

_ASIDES = 0.1
"""How often it takes an offer that is not due, so that those are played too and games still end."""


def random_bot(view: object, offers: Sequence[Offer], rng: Random) -> Answer | None:
    """Any answer that the fields allow. The rules may refuse a combination; the defaults then stand in."""
    among = offers if rng.random() < _ASIDES else [offer for offer in offers if offer.due]
    if not among:
        return None
    offer = among[int(rng.random() * len(among))]
    return offer, {field.name: _any_value(field, rng) for field in offer.fields}


def _any_value(field: Field, rng: Random) -> object:
    match field:
        case Choice():
            return field.choices[int(rng.random() * len(field.choices))].value
        case Many():
            count = rng.randint(field.min, min(field.max, len(field.choices)))
            return [option.value for option in rng.sample(field.choices, count)]
        case Number():
            return rng.randint(field.min, field.max)
        case Flag():
            return rng.random() < 0.5
        case _:
            return field.default


def bot_named(game: AnyGame, name: str) -> Bot:
    bots = {"random": random_bot, **game.bots}
    if name not in bots:
        raise unknown("bot", name, bots)
    return bots[name]
