"""All that can happen, as it is stored."""

from typing import TypeAlias

from smallhours.engine import Event, Seat
from smallhours.games.safety_in_numbers.state import (
    Death,
    Hero,
    Legacy,
    Level,
    Member,
    Note,
    Phase,
    Place,
    Premise,
    Task,
)


class Began(Event, frozen=True, tag="began"):
    players: tuple[Seat, ...]
    gm: Seat | None
    cast_size: int


class Arrived(Event, frozen=True, tag="arrived"):
    seat: Seat
    awaited: bool = False


class PhaseBegan(Event, frozen=True, tag="phase"):
    phase: Phase
    awaited: tuple[Seat, ...] = ()


class Answered(Event, frozen=True, tag="answered"):
    seat: Seat


class Met(Event, frozen=True, tag="met"):
    """Content came into play, as (table, id)."""

    entries: tuple[tuple[str, str], ...]


class PremiseSet(Event, frozen=True, tag="premise_set"):
    premise: Premise


class PremiseDropped(Event, frozen=True, tag="premise_dropped"):
    pass


class Noted(Event, frozen=True, tag="noted"):
    """The GM's notes now read so."""

    notes: str


class PlaceLaid(Event, frozen=True, tag="place_laid"):
    place: Place
    midway: bool = False


class PlaceRenamed(Event, frozen=True, tag="place_renamed"):
    place: int
    name: str


class Introduced(Event, frozen=True, tag="introduced"):
    """A new character, with one coin."""

    character: int
    seat: Seat
    note: Note
    place: int


class Rewritten(Event, frozen=True, tag="rewritten"):
    character: int
    note: Note
    place: int
    midway: bool = False


class CastReady(Event, frozen=True, tag="cast_ready"):
    seat: Seat
    characters: tuple[int, ...]


class Narrated(Event, frozen=True, tag="narrated"):
    seat: Seat
    place: int
    words: str


class Struck(Event, frozen=True, tag="struck"):
    words: str


class Moved(Event, frozen=True, tag="moved"):
    characters: tuple[int, ...]
    place: int


class TaskBegan(Event, frozen=True, tag="task_began"):
    task: Task
    place: int
    scene: int = 0


class JoinedIn(Event, frozen=True, tag="joined_in"):
    members: tuple[Member, ...]


class SteppedBack(Event, frozen=True, tag="stepped_back"):
    characters: tuple[int, ...]


class CalledOff(Event, frozen=True, tag="called_off"):
    pass


class Unsaid(Event, frozen=True, tag="unsaid"):
    """The X-card takes back the words of the latest scene, wherever they stand."""


class Tossed(Event, frozen=True, tag="tossed"):
    """Those who tossed, as they stand afterwards."""

    members: tuple[Member, ...]
    attack: bool = False
    alone: bool = False
    """Nobody else is in the scene."""


class Stood(Event, frozen=True, tag="stood"):
    """These members now stand so."""

    members: tuple[Member, ...]


class Spent(Event, frozen=True, tag="spent"):
    character: int
    left: int
    forced: bool = False
    saved: tuple[int, ...] = ()


class Staked(Event, frozen=True, tag="staked"):
    """An attacker with one coin went deadly, and dies once the defender has tossed."""

    character: int


class CoinTaken(Event, frozen=True, tag="coin_taken"):
    loser: int
    winner: int


class Died(Event, frozen=True, tag="died"):
    death: Death
    place: int
    legacy: Legacy


class TaskEnded(Event, frozen=True, tag="task_ended"):
    task: Task
    achievers: tuple[int, ...] = ()
    """Who got it done."""


class Bequeathed(Event, frozen=True, tag="bequeathed"):
    """The legacy's coins went to the heir, who now has `coins`."""

    legacy: Legacy
    heir: int
    coins: int


class Bought(Event, frozen=True, tag="bought"):
    buyer: Seat
    seller: Seat
    character: int


class LegacyClosed(Event, frozen=True, tag="legacy_closed"):
    legacy: Legacy
    out: bool = False
    """Its player is left with nobody."""


class EndProposed(Event, frozen=True, tag="end_proposed"):
    seat: Seat


class EndRefused(Event, frozen=True, tag="end_refused"):
    seat: Seat


class Ended(Event, frozen=True, tag="ended"):
    words: str


class HeroNamed(Event, frozen=True, tag="hero_named"):
    hero: Hero


class EpilogueBegan(Event, frozen=True, tag="epilogue_began"):
    lived: int
    died: int


class Remembered(Event, frozen=True, tag="remembered"):
    character: int
    afterwards: str = ""


class CoinsSet(Event, frozen=True, tag="coins_set"):
    character: int
    coins: int


class Revived(Event, frozen=True, tag="revived"):
    character: int


class HandedOver(Event, frozen=True, tag="handed_over"):
    character: int
    seat: Seat


class Relevelled(Event, frozen=True, tag="relevelled"):
    level: Level


AnyEvent: TypeAlias = (
    Began
    | Arrived
    | PhaseBegan
    | Answered
    | Met
    | PremiseSet
    | PremiseDropped
    | Noted
    | PlaceLaid
    | PlaceRenamed
    | Introduced
    | Rewritten
    | CastReady
    | Narrated
    | Struck
    | Moved
    | TaskBegan
    | JoinedIn
    | SteppedBack
    | CalledOff
    | Unsaid
    | Tossed
    | Stood
    | Spent
    | Staked
    | CoinTaken
    | Died
    | TaskEnded
    | Bequeathed
    | Bought
    | LegacyClosed
    | EndProposed
    | EndRefused
    | Ended
    | HeroNamed
    | EpilogueBegan
    | Remembered
    | CoinsSet
    | Revived
    | HandedOver
    | Relevelled
)
