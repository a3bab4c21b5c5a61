"""Keeping the books: what each event does to the state."""

from collections.abc import Iterable

from msgspec.structs import replace

from smallhours.games.holdout import events as e
from smallhours.games.holdout.state import End, Place, State

REMEMBERED = 24
"""How many of the dead the memorial has room for."""
_DAWNS_COUNTED = 28


def apply(state: State, event: e.AnyEvent) -> None:
    survivors, places = state.survivors, state.places
    # The commonest come first: a simulation spends much of its time here.
    match event:
        case e.Changed():
            survivors[event.who] = replace(survivors[event.who], **{event.stat: event.now})
            if event.stat == "wounds" and event.by > 0:
                survivors[event.who] = replace(survivors[event.who], hurt_by=event.cause)
        case e.Packed():
            survivors[event.who] = replace(survivors[event.who], pack=event.pack)
            _meet(state, "items", [gear.id for gear in event.pack])
        case e.Handled() | e.FoeActed():
            pass
        case e.Checked():
            state.last = event.check
            if event.check.card:
                state.drawn = event.check
                state.discards += (event.check.card,)
            _meet(state, event.table, [event.entry])
        case e.FightChanged():
            places[event.at] = replace(places[event.at], fight=event.fight)
        case e.FoesChanged():
            places[event.at] = replace(places[event.at], foes=event.foes)
            _meet(state, "enemies", [foe.enemy for foe in event.foes])
        case e.Piled():
            places[event.at] = replace(places[event.at], pile=event.pile)
            _meet(state, "items", [gear.id for gear in event.pile])
        case e.Walked():
            survivors[event.who] = replace(survivors[event.who], at=event.to, came_from=event.came_from)
        case e.Stood():
            survivors[event.who] = replace(survivors[event.who], status=event.status)
        case _:
            _apply_to_land(state, event)


def _apply_to_land(state: State, event: e.AnyEvent) -> None:
    places = state.places
    match event:
        case e.Revealed():
            _lay(state, event.place)
            state.latest = event.place.hex if event.by else state.latest
        case e.Sighted():
            state.sighted.update(event.seen)
            for at in event.lost:
                del state.sighted[at]
        case e.Cleared():
            places[event.at] = replace(places[event.at], obstacles=event.left)
        case e.Picked():
            places[event.at] = replace(places[event.at], picked=event.picked)
        case e.Shifted():
            for at in event.hexes:
                del places[at]
        case e.Founded() | e.Worked():
            state.base = event.base
        case e.Befell():
            state.latest = ""
            _meet(state, "events", [event.event])
        case e.NightPassed():
            state.night = event.night
        case e.Dawned():
            state.day, state.discards, state.lure = event.day, (), 0
            if len(state.alive) < _DAWNS_COUNTED:
                state.alive += (sum(one.afoot for one in state.survivors.values()),)
        case e.Reshuffled():
            state.discards = event.discards
        case e.Counted():
            setattr(state, event.counter, event.now)
        case e.Ended():
            state.end = End(event.how)
            _meet(state, "tags", event.tags)
        case e.Began():
            fresh = State(event.terms, memorial=state.memorial, learned=state.learned)
            for name in State.__struct_fields__:
                setattr(state, name, getattr(fresh, name))
        case e.Inherited():
            state.base, state.terms, state.memorial = event.base, event.terms, event.memorial
            _lay(state, event.place)
        case _:
            _apply_to_party(state, event)


def _apply_to_party(state: State, event: e.AnyEvent) -> None:
    survivors = state.survivors
    match event:
        case e.Learned():
            state.learned[event.seat] = state.learned.get(event.seat, frozenset()) | {event.rule}
        case e.Measured():
            survivors[event.who] = replace(survivors[event.who], limits=event.limits)
        case e.Marked():
            survivors[event.who] = replace(survivors[event.who], **{event.table: event.now})
            _meet(state, event.table, event.now)
        case e.Caught():
            survivors[event.who] = replace(survivors[event.who], caught=event.obstacle)
        case e.Helped():
            survivors[event.who] = replace(survivors[event.who], helpers=event.helpers)
        case e.Arrived():
            survivors[event.survivor.who] = event.survivor
            state.terms = replace(state.terms, party=event.party)
            state.first_backgrounds += (event.background,) if event.first else ()
            _meet(state, "backgrounds", [event.survivor.background])
        case e.Trained():
            survivors[event.who] = replace(survivors[event.who], name=event.name, domains=event.domains)
        case e.Reseated():
            survivors[event.who] = replace(survivors[event.who], seat=event.seat)
        case e.Died():
            dead = survivors[event.who] = replace(survivors[event.who], status=event.status, caught="", helpers=())
            state.places[dead.at] = replace(state.places[dead.at], grave=dead.name)
            state.memorial = (*state.memorial, event.fallen)[-REMEMBERED:]
        case e.Revived():
            risen = survivors[event.who] = replace(survivors[event.who], status="up")
            state.places[risen.at] = replace(state.places[risen.at], grave="")
            state.memorial = event.memorial


def _lay(state: State, place: Place) -> None:
    state.places[place.hex] = place
    state.sighted.pop(place.hex, None)
    _meet(state, "locations", [place.location])
    _meet(state, "obstacles", place.obstacles)


def _meet(state: State, table: str, ids: Iterable[str]) -> None:
    state.met.setdefault(table, set()).update(ids)
