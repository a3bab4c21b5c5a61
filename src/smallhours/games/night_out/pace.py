"""What a Threat suggests to its keeper: how much it takes, whom it goes for, and when its hour is up."""

from enum import StrEnum

from smallhours.engine import Seat
from smallhours.games.night_out.catalogue import DANCERS
from smallhours.games.night_out.rows import Effect, Hunts
from smallhours.games.night_out.state import Night, Threat, Where

HOURS_TO_HARDEN = 4
PATIENCE = 3
"""The losses after which the hour is as good as gone."""


class Step(StrEnum):
    """Named for the keeper's offers."""

    STRIKE = "strike"
    OVERCOME = "overcome"
    SUMMON = "summon"
    RUN_OUT = "run_out"


def needed(night: Night, threat: Threat) -> int:
    """The won challenges that it takes in all."""
    if not threat.lore.wins or threat.answered:
        return 0
    wins = threat.lore.wins + max(len(night.living) - 2, 0) + (night.hour - 1) // HOURS_TO_HARDEN + threat.losses
    if threat.baned:
        wins = (wins + 2) // 3
    return max(wins, threat.wins + 1) if _has_its_own_end(night, threat) else wins


def _has_its_own_end(night: Night, threat: Threat) -> bool:
    effect = threat.lore.effect
    return effect in night.effects and (
        effect is Effect.HOURGLASS or (effect is Effect.DANCE and len(night.living) >= DANCERS)
    )


def next_step(night: Night, threat: Threat) -> Step:
    if threat.wins >= needed(night, threat):
        return Step.OVERCOME
    if threat.losses and threat.lore.effect is Effect.PRINCE and Effect.PRINCE in night.effects:
        return Step.SUMMON
    return Step.RUN_OUT if threat.losses >= PATIENCE else Step.STRIKE


def quarry(night: Night, threat: Threat) -> Seat:
    """Whom it goes for next. Anyone who has strayed from the group comes first."""
    characters, last = night.characters, threat.quarry
    among = [seat for seat in night.living if characters[seat].where is not Where.TOGETHER] or list(night.living)
    if threat.lore.effect is Effect.DANCE and (dance := night.effects.get(Effect.DANCE)):
        among = [seat for seat in night.living if not dance.marks.get(seat)] or among
    hunts = threat.lore.hunts
    if hunts is Hunts.ONE and last in among:
        return last
    start = last or night.keeper
    in_turn = [seat for seat in among if seat > start] + [seat for seat in among if seat <= start]
    if hunts is Hunts.WEAKEST:
        return min(in_turn, key=lambda seat: characters[seat].held)
    if hunts is Hunts.STRONGEST:
        return max(in_turn, key=lambda seat: characters[seat].held)
    return in_turn[0]
