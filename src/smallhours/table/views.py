"""What one seat, or the public, is sent. Built field by field."""

import zlib
from collections.abc import Iterable, Sequence
from typing import Any

import msgspec
from msgspec import Struct

from smallhours.engine import Field, Offer, Seat
from smallhours.packs.cover import Cover, cover_of
from smallhours.table import actions
from smallhours.table.actions import lobby, safety, votes
from smallhours.table.clocks import Clock
from smallhours.table.position import Position, Status
from smallhours.table.state import SeatState
from smallhours.table.story import StoryEntry

_pack = msgspec.msgpack.Encoder().encode
_MOST_KEPT = 200


class SentOffer(Struct, frozen=True, omit_defaults=True):
    """An offer as one seat gets it."""

    id: str
    action: str
    label: str
    due: bool
    fields: tuple[Field, ...]
    subject: str = ""
    hint: str = ""
    hold: int = 0
    correction: bool = False
    moment: int = 0
    about: str = ""
    warning: str = ""
    confirm: bool = False


class Unavailable(Struct, frozen=True):
    """Something that the seat cannot do now, and why."""

    action: str
    subject: str
    label: str
    hint: str
    reason: str


class SeatInfo(Struct, frozen=True):
    seat: Seat
    name: str
    bot: bool
    vacant: bool


class OptionInfo(Struct, frozen=True):
    name: str
    label: str
    value: Any
    text: str


class PictureOnShow(Struct, frozen=True):
    seat: Seat
    picture: str
    caption: str


class TableInfo(Struct, frozen=True, kw_only=True):
    code: str
    game: str
    you: Seat | None
    host: Seat | None
    seats: tuple[SeatInfo, ...]
    closed: str | None
    locked: bool
    shut: bool
    real: bool
    secrets_open: bool
    options: tuple[OptionInfo, ...]
    packs: tuple[str, ...]
    cover: Cover | None
    lines: tuple[str, ...]
    veils: tuple[str, ...]
    paused: bool
    replaceable: str | None
    vote: str | None
    vote_waits: tuple[Seat, ...]
    entering: tuple[str, ...]
    welcomes: str | None
    practice: bool
    coach: str | None
    next: str | None
    previous: str | None
    showing: PictureOnShow | None
    taken_down: tuple[str, ...]
    picture_changes: int
    """Grows when a picture is deleted or comes back, which tells a page to fetch its pictures anew."""


class SeatView(Struct, frozen=True):
    """The part of a snapshot that updates are worked out from."""

    status: Status
    waiting: tuple[Seat, ...]
    headline: str
    view: Any
    table: TableInfo
    unavailable: tuple[Unavailable, ...]


class Snapshot(SeatView, frozen=True):
    version: int
    offers: list[SentOffer]
    chronicle: list[StoryEntry]
    older: int | None
    clocks: list[Clock]
    present: tuple[Seat, ...]


class SharedView:
    """What is the same for every seat until the next change, worked out once."""

    __slots__ = ("code", "in_play", "passing", "stage", "status", "view", "waiting")

    def __init__(self, position: Position, code: str) -> None:
        game, state, started = position.game, position.history.state, position.history.table.started
        self.code = code
        self.status = position.status
        self.waiting = position.waiting()
        self.in_play = position.in_play
        self.view = game.viewer(state, position.context) if started else _no_view
        admits, rewinds = started and game.admits(state), votes.can_rewind(position)
        self.stage = position.epoch, self.status, self.in_play, admits, rewinds
        """All that the table's own offers and its description depend on, but for those that are passing."""
        self.passing = actions.passing_offers(position, self.waiting.seats)


class SeatCache:
    """What one seat is sent. It keeps what it has made, since most of that outlasts a move or comes back."""

    def __init__(self, seat: Seat | None) -> None:
        self._seat = self._player = seat
        self.shared: SharedView | None = None
        """What it was last refreshed from."""
        self._made_for: object = None
        self._info: TableInfo
        self._made: dict[tuple[str, str], tuple[Offer, SentOffer]] = {}
        self._standing: list[SentOffer] | None = None
        self._own: Sequence[Offer] | None = None
        """The game's offers, as it last gave them."""
        self._lasting: list[SentOffer] = []
        """Those and the standing ones, as they are sent."""
        self.offers: list[SentOffer] = []
        self._unavailable: tuple[Unavailable, ...] = ()

    def view(self) -> SeatView:
        shared = self.shared
        assert shared is not None
        headline, view = shared.waiting.read_by(self._seat), shared.view(self._player)
        return SeatView(shared.status, shared.waiting.seats, headline, view, self._info, self._unavailable)

    def terms_of(self, sent: SentOffer) -> Offer:
        return self._made[sent.action, sent.subject][0]

    def use_up(self, key: str) -> None:
        action, _, subject = key.partition(":")
        self._made.pop((action, subject), None)
        self._own = None
        if key.startswith("table."):
            self._standing = None

    def refresh(self, position: Position, shared: SharedView) -> None:
        seat = self._seat
        welcomes = coach = None
        self._player = seat
        if seat is not None and position.history.table.practice:
            self._player, coach = seat if position.plays(seat) else None, position.coach(seat)
        elif seat is not None and shared.in_play:
            welcomes = position.game.welcomes(position.history.state, seat)
        if (shared.stage, welcomes, coach) != self._made_for:
            self._info = _info(position, shared.code, seat, welcomes, coach)
            self._made_for = shared.stage, welcomes, coach
            self._standing = None
        if seat is not None:
            self.offers = self._list(position, shared, seat)
        self.shared = shared

    def _list(self, position: Position, shared: SharedView, seat: Seat) -> list[SentOffer]:
        table, state = position.history.table, position.history.state
        sitter = table.sitters[seat]
        if self._standing is None or len(self._made) > _MOST_KEPT:
            self._made.clear()
            self._own, self._standing = None, self._sent(actions.standing_offers(position, seat), seat, sitter)
        own = position.game.offers(state, seat, position.context) if shared.in_play and self._player else ()
        if own != self._own:
            self._own, self._lasting = own, self._sent(own, seat, sitter) + self._standing
            self._unavailable = tuple([_as_unavailable(offer) for offer in own if offer.blocked])
        offers = self._lasting
        if seat in shared.passing:
            offers = offers + self._sent(shared.passing[seat], seat, sitter)
        if sitter.overruling and shared.in_play:
            corrections = position.game.corrections(state, position.context)
            offers = offers + self._sent(corrections, seat, sitter, correction=True)
        return offers

    def _sent(
        self, offers: Iterable[Offer], seat: Seat, sitter: SeatState, correction: bool = False
    ) -> list[SentOffer]:
        found, made = [], self._made
        for offer in offers:
            if offer.blocked:
                continue
            known = made.get(key := (offer.action, offer.subject))
            if known is None or known[0] != offer or known[1].correction is not correction:
                known = made[key] = offer, _as_sent(offer, seat, sitter.answered.get(offer.key, 0), correction)
            found.append(known[1])
        return found


def _no_view(seat: Seat | None) -> object:
    return {}


def _as_sent(offer: Offer, seat: Seat, used: int, correction: bool) -> SentOffer:
    return SentOffer(
        f"{zlib.crc32(_pack((seat, used, offer))):08x}",
        offer.action,
        offer.label,
        offer.due and not correction,
        offer.fields,
        offer.subject,
        offer.hint,
        offer.hold,
        correction,
        offer.moment,
        offer.about,
        offer.warning,
        offer.confirm,
    )


def _as_unavailable(offer: Offer) -> Unavailable:
    return Unavailable(offer.action, offer.subject, offer.label, offer.hint, offer.blocked)


def _info(position: Position, code: str, seat: Seat | None, welcomes: str | None, coach: str | None) -> TableInfo:
    table, closed = position.table, position.closed()
    *options, _real = lobby.option_fields(position)
    return TableInfo(
        code=code,
        game=position.game.about.id,
        you=seat,
        host=table.host,
        seats=tuple(SeatInfo(n, s.name, s.bot, s.token_hash is None and not s.bot) for n, s in table.sitters.items()),
        closed=closed[1] if closed else None,
        locked=table.locked,
        shut=table.shut,
        real=table.real,
        secrets_open=table.secrets_open,
        options=tuple(OptionInfo(field.name, field.label, field.default, lobby.in_words(field)) for field in options),
        packs=table.packs,
        cover=cover_of(position.content),
        lines=table.lines,
        veils=table.veils,
        paused=table.paused,
        replaceable=safety.replaceable(position),
        vote=votes.question(position),
        vote_waits=votes.awaited(position),
        entering=tuple(ask.label for _, ask in position.open_asks()),
        welcomes=welcomes,
        practice=bool(table.practice),
        coach=coach,
        next=table.next,
        previous=table.previous,
        showing=PictureOnShow(shown.seat, shown.picture, shown.caption) if (shown := table.showing) else None,
        taken_down=table.taken_down,
        picture_changes=table.picture_changes,
    )
