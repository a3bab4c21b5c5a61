"""The phrases that the chronicle, the views and the offers share."""

from collections.abc import Iterable
from typing import assert_never

from smallhours.engine import capital, counted, isolate, listing
from smallhours.games.safety_in_numbers.state import Character, Death, Level, Standing, State, Task

_NAMED = 2
"""How many winners a verdict names one by one."""

RULE = {
    Level.ELEMENTARY: "It is their line of work. Heads succeeds; tails fails, and nothing worse.",
    Level.TRICKY: "Heads succeeds. Tails turns it risky, and you choose again.",
    Level.RISKY: "Heads succeeds. Tails kills, unless they have a second coin to spend.",
}


def name(state: State, character: int) -> str:
    return isolate(state.character(character).note.name)


def names(state: State, characters: Iterable[int]) -> str:
    return listing(name(state, character) for character in characters)


def with_occupation(character: Character) -> str:
    return f"{isolate(character.note.name)} ({isolate(_lowered(character.note.occupation))})"


def _lowered(words: str) -> str:
    """For the middle of a sentence. "DJ" keeps its capitals."""
    return words[:1].lower() + words[1:] if words[1:] == words[1:].lower() else words


def place_name(state: State, place: int) -> str:
    words = state.place(place).name
    return isolate("the" + words[3:] if words.startswith("The ") else words)


def where(state: State, place: int) -> str:
    """As in "on the roof"."""
    return f"{state.place(place).preposition} {place_name(state, place)}"


def sentence(words: str) -> str:
    """Typed words, with a full stop if they have none."""
    return isolate(words) + ("" if words.rstrip("\"'”’)")[-1:] in ".!?…" else ".")


def how(state: State, death: Death) -> str:
    """The manner of a death, to follow "died on the roof,"."""
    detail = isolate(death.detail)
    match death.cause:
        case "task":
            return f"trying to {detail}" if detail else "taking one chance too many"
        case "danger":
            return detail or "with nowhere left to run"
        case "sacrifice":
            deed = f"giving their life to {detail}" if detail else "meeting it head on"
            return f"{deed}, so that {names(state, death.saved)} came through" if death.saved else deed
        case "attacking":
            return f"going after {name(state, death.other)}"
        case "attacked":
            return f"at the hands of {name(state, death.other)}"
        case "ruling":
            return detail or "when nobody was looking"
        case _:
            assert_never(death.cause)


def fate(state: State, character: Character) -> str:
    """What became of them, to follow their name."""
    if character.death:
        return f"died {where(state, character.place)}, {how(state, character.death)}."
    place, spot = place_name(state, character.place), where(state, character.place)
    lived = (f"walked away from {place}.", f"lived to leave {place}.", f"was found alive {spot}.")[character.id % 3]
    return f"{lived} {sentence(character.afterwards)}" if character.afterwards else lived


def record(character: Character) -> str:
    """What they have to their name; empty if nothing."""
    deeds = [f"came through {character.feats} close calls"] if character.feats > 1 else []
    if character.finest and not (character.death and character.death.detail == character.finest):
        deeds.append(f"managed to {isolate(character.finest)}")
    if character.rescues and not (character.death and len(character.death.saved) == character.rescues):
        deeds.append(f"pulled {counted(character.rescues, 'other')} clear")
    words = listing(deeds)
    return f"{capital(words)}." if deeds else ""


def toll(lived: int, died: int) -> str:
    return f"{lived or 'nobody'} lived, {died or 'nobody'} died"


def summons(state: State, task: Task) -> str:
    """What a scene is about, in a few words."""
    lead = name(state, task.lead.character)
    match task.kind:
        case "attempt":
            return f"{lead} tries to {isolate(task.words)}" if task.words else f"{lead} tries something"
        case "danger":
            return f"{lead} is in danger"
        case "attack":
            return f"{lead} attacks {name(state, task.members[1].character)}"


def verdict(state: State, task: Task) -> str:
    """How a finished scene came out."""
    if task.kind == "attack":
        attacker, defender = task.members
        if defender.standing is Standing.UNTOUCHED:
            return "The attack backfires."
        if defender.standing is Standing.THROUGH:
            return f"{name(state, defender.character)} holds them off."
        return f"{name(state, attacker.character)}’s attack lands."
    left_behind = task.standing(Standing.FAILED, Standing.DEAD)
    if len(left_behind) == len(task.members):
        if dead := [member.character for member in task.standing(Standing.DEAD)]:
            return f"{names(state, dead)} {'does' if len(dead) == 1 else 'do'} not make it."
        return "It does not work, but nobody dies." if task.kind == "attempt" else "It goes badly, but nobody dies."
    return f"{'The big task is done. ' if task.big else ''}{_success(state, task)}"


def _success(state: State, task: Task) -> str:
    if martyrs := task.standing(Standing.GAVE_LIFE):
        gain = "the danger is past" if task.kind == "danger" else "it works"
        return f"{name(state, martyrs[0].character)} gives their life, and {gain}."
    behind = [member.character for member in task.standing(Standing.FAILED, Standing.DEAD)]
    through = [member.character for member in task.members if member.character not in behind]
    verb, rest = ("get", "clear") if task.kind == "danger" else ("pull", "it off")
    who = names(state, through) if len(through) <= _NAMED else "Some of them" if behind else "They all"
    done = f"{who} {verb}{'s' if len(through) == 1 else ''} {rest}"
    if behind:
        return f"{done}, but not {names(state, behind)}."
    return f"{done}, at the cost of a coin." if task.standing(Standing.PAID) else f"{done}."
