"""The line at the top of every screen."""

from functools import partial
from typing import assert_never

from smallhours.engine import Context, Waiting
from smallhours.games.night_out.offers import toll_keeper
from smallhours.games.night_out.state import (
    Calling,
    Ending,
    Keeping,
    Making,
    Night,
    Outcome,
    Over,
    Playing,
    Scene,
    Verdict,
)


def waiting_for(night: Night, context: Context) -> Waiting:
    phase, characters = night.phase, night.characters
    on = partial(Waiting.on, context)

    match phase:
        case Scene():
            if night.omens:
                return on([night.keeper], "set the scene")
            if night.tolls:
                return on([toll_keeper(night)], "say who pays")
            return Waiting((), f"What do you do? {context.name(night.narrator)} narrates.")
        case Calling():
            return on([phase.challenge.narrator], "call a suit")
        case Playing():
            return on([phase.challenge.actor], "play a card")
        case Verdict():
            return on(
                [phase.challenge.narrator], "break the tie" if phase.outcome is Outcome.TIED else "say how it goes"
            )
        case Keeping():
            return on([seat for seat in night.players if characters[seat].keeping], "keep a card")
        case Making():
            return on([seat for seat, character in characters.items() if not character.made], "make a character")
        case Ending():
            return on([seat for seat in night.players if not characters[seat].spoken], "have the last word")
        case Over():
            return Waiting((), "The sun is up." if phase.dawn else "Nobody saw the sun.")
        case _:
            assert_never(phase)
