"""What one seat, or the public, is sent. Built field by field."""

import zlib
from collections.abc import Iterable
from typing import Any

import msgspec
from msgspec import Struct

from smallhours.engine import Field, Offer, Seat, Waiting
from smallhours.table import actions, lobby, safety, undoing
from smallhours.table.chronicle import Entry
from smallhours.table.clocks import Clock
from smallhours.table.position import Position, Status

_encode = msgspec.json.Encoder().encode


class Shown(Struct, frozen=True, omit_defaults=True):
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


class Place(Struct, frozen=True):
    seat: Seat
    name: str
    bot: bool
    vacant: bool


class Setting(Struct, frozen=True):
    name: str
    label: str
    value: Any
    text: str


class TableInfo(Struct, frozen=True, kw_only=True):
    code: str
    game: str
    you: Seat | None
    host: Seat | None
    seats: tuple[Place, ...]
    closed: str | None
    locked: bool
    real: bool
    secrets_open: bool
    options: tuple[Setting, ...]
    packs: tuple[str, ...]
    lines: tuple[str, ...]
    veils: tuple[str, ...]
    paused: bool
    replaceable: str | None
    vote: str | None
    entering: tuple[str, ...]
    welcomes: str | None
    next: str | None


class Sight(Struct, frozen=True):
    """The part of a snapshot that updates are worked out from."""

    status: Status
    waiting: tuple[Seat, ...]
    headline: str
    view: Any
    table: TableInfo


class Snapshot(Sight, frozen=True):
    version: int
    offers: list[Shown]
    chronicle: list[Entry]
    older: int | None
    clocks: list[Clock]
    present: tuple[Seat, ...]


class Offered(Struct, frozen=True):
    offer: Offer
    shown: Shown


class Vantage:
    """One seat's place at the table. It keeps what it last made, since most of that outlasts a move."""

    def __init__(self, code: str, seat: Seat | None) -> None:
        self._code = code
        self._seat = seat
        self._offered: dict[str, Offered] = {}
        self._made_for: object = None
        self._standing: list[Offer] = []
        self._info: TableInfo

    def sight(self, at: Position, waiting: Waiting) -> Sight:
        self._refresh(at)
        view: object = at.game.view(at.state, self._seat, at.context) if at.table.started else {}
        return Sight(at.status, waiting.seats, waiting.headline, view, self._info)

    def offers(self, at: Position, waiting: Waiting) -> Iterable[Offered]:
        seat, table = self._seat, at.table
        if seat is None:
            return ()
        self._refresh(at)
        sitter = table.sitters[seat]
        offers = [*at.game_offers(seat), *self._standing]
        if undo := undoing.undo_offer(at, seat):
            offers.append(undo)
        if seat == table.host and (answer_for := actions.answer_for_offer(at, seat, waiting.seats)):
            offers.append(answer_for)
        corrections_from = len(offers)
        if sitter.overruling and at.in_play:
            offers += at.game.corrections(at.state, at.context)
        earlier, self._offered = self._offered, {}
        for index, offer in enumerate(offers):
            key = offer.key
            known = earlier.get(key)
            if known is None or known.offer != offer:
                used = sitter.answered.get(key, 0)
                known = Offered(offer, _show(offer, seat, used, index >= corrections_from))
            self._offered[key] = known
        return self._offered.values()

    def use_up(self, key: str) -> None:
        self._offered.pop(key, None)

    def _refresh(self, at: Position) -> None:
        seat, game = self._seat, at.game
        welcomes = game.welcomes(at.state, seat) if seat is not None and at.in_play else None
        admits = at.table.started and game.admits(at.state)
        made_for = at.epoch, at.status, admits, welcomes, undoing.can_rewind(at)
        if made_for != self._made_for:
            self._made_for = made_for
            self._standing = [] if seat is None else list(actions.standing_offers(at, seat))
            self._info = _info(at, self._code, seat, welcomes)


def _show(offer: Offer, seat: Seat, used: int, correction: bool) -> Shown:
    digest = zlib.crc32(_encode((seat, used, offer)))
    due = offer.due and not correction
    return Shown(
        f"{digest:08x}", offer.action, offer.label, due, offer.fields, offer.subject, offer.hint, offer.hold, correction
    )


def _info(at: Position, code: str, seat: Seat | None, welcomes: str | None) -> TableInfo:
    table, closed = at.table, at.closed()
    *options, _real = lobby.option_fields(at)
    return TableInfo(
        code=code,
        game=at.game.about.id,
        you=seat,
        host=table.host,
        seats=tuple(Place(n, s.name, s.bot, s.lock is None and not s.bot) for n, s in table.sitters.items()),
        closed=closed[1] if closed else None,
        locked=table.locked,
        real=table.real,
        secrets_open=table.secrets_open,
        options=tuple(Setting(field.name, field.label, field.default, lobby.in_words(field)) for field in options),
        packs=table.packs,
        lines=table.lines,
        veils=table.veils,
        paused=table.paused,
        replaceable=safety.replaceable(at),
        vote=table.vote.question if table.vote else None,
        entering=tuple(ask.label for _, ask in at.open_asks()),
        welcomes=welcomes,
        next=table.next,
    )
