"""What the table knows apart from its game, and the bookkeeping of its events."""

from bisect import bisect_left
from collections.abc import Collection
from typing import Any, assert_never

from msgspec import Struct

from smallhours.engine import Seat
from smallhours.engine.offers import Value
from smallhours.table import events as ev

EVERYONE = 0
"""In place of the seat that a picture is shown to."""


class SeatState(Struct):
    name: str
    token_hash: str | None
    """The hash of the token that opens the seat."""
    claim: ev.ClaimIssued | None = None
    newcomer: bool = False
    """Whether it sat down after the start, and nobody who was there before has moved since."""
    bot: bool = False
    overruling: bool = False
    remembered: str = ""
    """The last interlude in which it said what it will remember."""
    answered: dict[str, int] = {}
    """How often it has used up each offer, which makes the next one's id."""

    @property
    def person(self) -> bool:
        return self.token_hash is not None and not self.bot


class TableState(Struct):
    sitters: dict[Seat, SeatState] = {}
    names: dict[Seat, str] = {}
    """Of all who ever sat, for the story."""
    host: Seat | None = None
    last_host: Seat | None = None
    recovery: ev.RecoveryIssued | None = None
    content: str = ""
    packs: tuple[str, ...] = ()
    quiet_packs: int = 0
    options: dict[str, Any] = {}
    real: bool = False
    lines: tuple[str, ...] = ()
    veils: tuple[str, ...] = ()
    started: bool = False
    practice: tuple[Seat, ...] = ()
    """Those who take part, while what has started is a practice round."""
    locked: bool = False
    shut: bool = False
    screens: tuple[str, ...] = ()
    paused: bool = False
    secrets_open: bool = False
    opened_by: tuple[Seat, ...] = ()
    """Who agreed to open the secrets. A whisper opens only if both of its parties did."""
    vote: ev.Vote | None = None
    agreed: tuple[Seat, ...] = ()
    asked: ev.Asked | None = None
    entered: dict[int, Value] = {}
    undone: list[tuple[int, int]] = []
    """Pairs of versions, between which the game's events no longer count."""
    next: str | None = None
    previous: str | None = None
    uploads: dict[Seat, list[str]] = {}
    shown: dict[str, list[Seat]] = {}
    """Whom each picture has been shown to on the spot."""
    showing: ev.PictureShown | None = None
    last_shown: tuple[int, str] = (0, "")
    struck_at: dict[str, int] = {}
    """The version at which each of those was last taken down or deleted. What was said of it before stays out."""
    taken_down: tuple[str, ...] = ()
    """The game's own that the X-card has taken down, until someone shows them to everyone."""
    deleted: tuple[str, ...] = ()
    """Those that have been deleted to make room, and not sent again. The game may go on naming them."""
    picture_changes: int = 0
    """How often that has changed."""

    def kept_by_others(self, seat: Seat) -> set[str]:
        """The pictures that were uploaded by the other people who still hold a seat."""
        others = (other for other, sitter in self.sitters.items() if other != seat and sitter.token_hash)
        return {name for other in others for name in self.uploads.get(other, ())}

    def took_back(self, version: int) -> bool:
        index = bisect_left(self.undone, (version,)) - 1
        return index >= 0 and version < self.undone[index][1]


def apply(state: TableState, event: ev.TableEvent, version: int) -> None:
    match event:
        case ev.ContentChosen():
            state.content, state.packs = event.content, event.packs
            state.quiet_packs += event.quiet
        case ev.OptionsSet():
            state.options, state.real = event.options, event.real
        case ev.Sat():
            state.sitters[event.seat] = SeatState(
                event.name, event.token_hash, None, state.started, not event.token_hash
            )
            state.names[event.seat] = event.name
        case ev.Renamed():
            state.sitters[event.seat].name = state.names[event.seat] = event.name
        case ev.Left() if state.started:
            if event.removed_by is not None:
                _end_recovery(state, event.seat)
            sitter = state.sitters[event.seat]
            sitter.token_hash, sitter.claim, sitter.bot = None, None, False
        case ev.Left():
            _end_recovery(state, event.seat)
            del state.sitters[event.seat]
        case ev.HostChanged():
            _end_links(state, state.host)
            if event.seat is not None:
                if state.recovery and state.recovery.seat == state.last_host != event.seat and not event.taken:
                    state.recovery = None
                state.last_host = event.seat
            state.host = event.seat
        case ev.Locked():
            state.locked, state.shut, state.screens = event.on, event.shut, ()
        case ev.ScreenAdmitted():
            state.screens += (event.code_hash,)
        case ev.BotStoodIn():
            state.sitters[event.seat].bot = event.on
        case ev.ClaimIssued():
            state.sitters[event.seat].claim = event
        case ev.RecoveryIssued():
            state.recovery = event
        case ev.Claimed():
            if not event.own:
                _end_links(state, event.seat)
                _end_recovery(state, event.seat)
            sitter = state.sitters[event.seat]
            sitter.token_hash, sitter.claim, sitter.bot = event.token_hash, None, False
        case ev.Started():
            state.started, state.practice = True, tuple(state.sitters) if event.practice else ()
        case ev.PracticeEnded():
            state.started, state.practice, state.vote, state.asked = False, (), None, None
            state.undone = [(0, version)]
            state.sitters = {seat: sitter for seat, sitter in state.sitters.items() if sitter.token_hash or sitter.bot}
            if state.recovery and state.recovery.seat not in state.sitters:
                state.recovery = None
            for sitter in state.sitters.values():
                sitter.bot, sitter.newcomer, sitter.overruling = not sitter.token_hash, False, False
        case ev.Remembered():
            state.sitters[event.seat].remembered = event.interlude
        case ev.PictureAdded():
            state.uploads.setdefault(event.seat, []).append(event.picture)
            _restore_pictures(state, (event.picture,))
        case ev.PicturesRestored():
            _restore_pictures(state, event.pictures)
        case ev.PictureShown():
            state.shown[event.picture] = sorted({*state.shown.get(event.picture, ()), event.to})
            state.showing, state.last_shown = event if event.to == EVERYONE else state.showing, (version, event.picture)
            state.taken_down = tuple(name for name in state.taken_down if name != event.picture)
        case ev.PictureHidden():
            state.showing = None
        case ev.PicturesTakenDown(deleted_by=int(seat)):
            _delete_pictures(state, seat, event.pictures, version)
        case ev.PicturesTakenDown():
            _strike_pictures(state, event.pictures, version)
            state.taken_down += event.in_game
            state.showing = None
        case ev.Limited():
            state.lines, state.veils = event.lines, event.veils
        case ev.Paused():
            state.paused = event.on
        case ev.VoteCalled():
            state.vote, state.agreed = event.vote, ()
        case ev.Agreed():
            state.agreed += (event.seat,)
        case ev.VoteFailed():
            state.vote = None
        case ev.Rewound():
            state.vote, state.asked, state.secrets_open = None, None, False
            state.undone = [*(span for span in state.undone if span[0] < event.to), (event.to, version)]
        case ev.SecretsOpened():
            state.opened_by = (state.vote.caller, *state.agreed) if state.vote else ()
            state.vote, state.secrets_open = None, event.on
        case ev.Overruling():
            state.sitters[event.seat].overruling = event.on
        case ev.Asked():
            state.asked, state.entered = event, {}
        case ev.Entered():
            state.entered[event.index] = event.value
        case ev.Settled():
            state.asked, state.entered = None, {}
        case ev.Continued():
            state.next = event.code
        case ev.NextGone():
            state.next = None
        case ev.Followed():
            state.previous = event.code
        case ev.Said() | ev.Described() | ev.AnsweredFor() | ev.Overruled() | ev.SaveTaken():
            pass
        case _:
            assert_never(event)


def _strike_pictures(state: TableState, names: Collection[str], version: int) -> None:
    state.shown = {name: seats for name, seats in state.shown.items() if name not in names}
    state.struck_at |= dict.fromkeys(names, version)


def _delete_pictures(state: TableState, by: Seat, names: Collection[str], version: int) -> None:
    """One that somebody else has uploaded too only leaves this seat's list."""
    gone = sorted(set(names) - state.kept_by_others(by))
    for seat, own in state.uploads.items():
        state.uploads[seat] = [name for name in own if name not in (names if seat == by else gone)]
    _strike_pictures(state, gone, version)
    state.deleted += tuple(gone)
    state.picture_changes += 1
    if state.showing and state.showing.picture in gone:
        state.showing = None


def _restore_pictures(state: TableState, names: Collection[str]) -> None:
    state.picture_changes += any(name in state.deleted for name in names)
    state.deleted = tuple(name for name in state.deleted if name not in names)


def _end_links(state: TableState, maker: Seat | None) -> None:
    """The links that a host made to other people's seats last only while that person is host."""
    for seat, sitter in state.sitters.items():
        if maker not in (None, seat) and sitter.claim and sitter.claim.by == maker:
            sitter.claim = None


def _end_recovery(state: TableState, seat: Seat) -> None:
    if state.recovery and state.recovery.seat == seat:
        state.recovery = None


def use_up(state: TableState, record: ev.Record) -> None:
    if record.offer and record.seat is not None and (sitter := state.sitters.get(record.seat)):
        sitter.answered[record.offer] = sitter.answered.get(record.offer, 0) + 1
        if not sitter.newcomer:
            for other in state.sitters.values():
                other.newcomer = False
