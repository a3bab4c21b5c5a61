"""What is always true of After You, the worked example."""

from msgspec.structs import replace


def check(state):
    assert 0 <= 3 - state.candles <= state.opened <= len(state.doors)
    assert set(state.nerves) <= set(state.seats)


def disguise(state, events, seat, rng):
    """A seat knows only its own nerve, and no door past the next."""

    def rerolled(nerves):
        return {owner: nerve if owner == seat else rng.randint(1, 6) for owner, nerve in nerves.items()}

    seen = state.opened + 1
    state.nerves, state.doors = rerolled(state.nerves), state.doors[:seen] + state.doors[seen:][::-1]
    return [replace(event, nerves=rerolled(event.nerves)) if hasattr(event, "nerves") else event for event in events]
