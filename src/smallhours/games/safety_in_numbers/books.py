"""Keeping the books: what each event changes."""

from collections.abc import Iterable
from typing import assert_never

from msgspec.structs import replace

from smallhours.games.safety_in_numbers import events as ev
from smallhours.games.safety_in_numbers.state import Character, Member, Standing, State

_TASKS_REMEMBERED = 16


def apply(state: State, event: ev.AnyEvent) -> None:
    match event:
        case ev.PhaseBegan():
            state.phase, state.awaited = event.phase, event.awaited
            state.moment += 1
        case ev.Answered():
            state.awaited = tuple(seat for seat in state.awaited if seat != event.seat)
        case ev.Began():
            state.players, state.gm, state.cast_size = event.players, event.gm, event.cast_size
            state.spotlight = state.seats
        case ev.Arrived():
            state.players += (event.seat,)
            state.spotlight = (event.seat, *state.spotlight)
            state.awaited += (event.seat,) if event.awaited else ()
        case ev.Met():
            state.met += [entry for entry in event.entries if entry not in state.met]
        case ev.PremiseSet():
            state.premise = event.premise
        case ev.PremiseDropped():
            state.premise, state.places, state.characters, state.met, state.minted = None, [], [], [], 0
        case ev.Noted():
            state.notes = event.notes
        case ev.PlaceLaid():
            state.places.append(event.place)
        case ev.PlaceRenamed():
            state.places[event.place - 1] = replace(state.place(event.place), name=event.name)
        case ev.Introduced():
            state.characters.append(Character(event.character, event.seat, event.seat, event.note, event.place))
            state.minted += 1
        case ev.Rewritten():
            _change(state, event.character, note=event.note, place=event.place)
        case ev.Narrated():
            state.narration = event.place, event.words
        case ev.Struck():
            state.event, state.narration = event.words, None
        case ev.Moved():
            for character in event.characters:
                _change(state, character, place=event.place)
        case ev.TaskBegan():
            state.task = event.task
            state.scene += 1
            state.spotlight = (*(seat for seat in state.spotlight if seat != event.task.seat), event.task.seat)
        case ev.JoinedIn():
            state.task = replace(state.current, members=state.current.members + event.members)
        case ev.SteppedBack():
            staying = tuple(member for member in state.current.members if member.character not in event.characters)
            state.task = replace(state.current, members=staying)
        case ev.CalledOff() | ev.EndRefused():
            state.task = None
        case ev.Unsaid():
            _unsay(state)
        case ev.Tossed() | ev.Stood():
            _stand(state, event.members)
        case ev.Relevelled():
            _stand(state, (replace(member, level=event.level) for member in state.current.standing(Standing.TO_TOSS)))
        case ev.Spent():
            rescues = state.character(event.character).rescues + len(event.saved)
            _change(state, event.character, coins=event.left, rescues=rescues)
            state.spent += 1
        case ev.CoinTaken():
            _change(state, event.loser, coins=state.character(event.loser).coins - 1)
            _change(state, event.winner, coins=state.character(event.winner).coins + 1)
        case ev.Died():
            dead = state.character(event.legacy.character)
            _change(state, dead.id, coins=0, death=event.death, rescues=dead.rescues + len(event.death.saved))
            state.dead.append(dead.id)
            state.legacies.append(event.legacy)
        case ev.TaskEnded():
            for achiever in map(state.character, event.achievers):
                # A big task is never displaced by a lesser one.
                worthier = event.task.kind == "attempt" and (
                    event.task.big or not (state.triumphed and achiever.finest)
                )
                finest = (worthier and event.task.words) or achiever.finest
                _change(state, achiever.id, feats=achiever.feats + 1, finest=finest)
            if event.task.kind == "attempt" and event.achievers:
                state.done = (*state.done, event.task.words)[-_TASKS_REMEMBERED:]
            state.triumphed |= event.task.big and bool(event.achievers)
        case ev.Bequeathed():
            _change(state, event.heir, coins=event.coins)
        case ev.Bought():
            _change(state, event.character, seat=event.buyer)
            state.bought_in += 1
        case ev.LegacyClosed():
            state.legacies.remove(event.legacy)
        case ev.Ended():
            state.closing = event.words
        case ev.HeroNamed():
            state.heroes.append(event.hero)
        case ev.Remembered():
            _change(state, event.character, afterwards=event.afterwards)
        case ev.CoinsSet():
            state.minted += event.coins - state.character(event.character).coins
            _change(state, event.character, coins=event.coins)
        case ev.Revived():
            state.minted += 1 - sum(legacy.coins for legacy in state.legacies if legacy.character == event.character)
            state.legacies = [legacy for legacy in state.legacies if legacy.character != event.character]
            state.dead.remove(event.character)
            state.task, state.closing, state.heroes = None, "", []
            _change(state, event.character, coins=1, death=None)
        case ev.HandedOver():
            _change(state, event.character, seat=event.seat)
        case ev.CastReady() | ev.Staked() | ev.EndProposed() | ev.EpilogueBegan():
            pass
        case _:
            assert_never(event)


def _change(state: State, character: int, **changes: object) -> None:
    state.characters[character - 1] = replace(state.character(character), **changes)


def _unsay(state: State) -> None:
    task = state.current
    state.unsaid += (state.scene,)
    state.barred += (task.danger,) if task.danger else ()
    state.task = replace(task, words="", danger="", fate="")
    for one in (state.character(member.character) for member in task.members):
        finest = "" if one.finest == task.words else one.finest
        _change(state, one.id, finest=finest, death=one.death and replace(one.death, detail=""))


def _stand(state: State, members: Iterable[Member]) -> None:
    changed = {member.character: member for member in members}
    state.task = replace(state.current, members=tuple(changed.get(m.character, m) for m in state.current.members))
