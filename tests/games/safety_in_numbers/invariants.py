"""What is always true of a game of Safety in Numbers."""

from smallhours.games.safety_in_numbers.events import Noted
from smallhours.games.safety_in_numbers.state import Open


def check(state):
    on_characters = sum(character.coins for character in state.characters)
    being_passed_on = sum(legacy.coins for legacy in state.legacies)
    assert on_characters + being_passed_on + state.spent == state.minted
    for character in state.characters:
        assert character.coins >= 1 if character.alive else character.coins == 0
        assert character.seat in state.players
    assert sorted(state.dead) == [character.id for character in state.characters if not character.alive]
    assert state.premise is None or len(state.places) >= len(state.players)
    if isinstance(state.phase, Open):
        assert state.living()
        assert not state.legacies


def disguise(state, events, seat, rng):
    """The GM's notes are the only secret."""
    if seat is not None and seat == state.gm:
        return events
    state.notes = f"Something else entirely, {rng.random()}"
    return [Noted(state.notes) if isinstance(event, Noted) else event for event in events]
