"""One table around any game. Each change returns the record to store; a refusal changes nothing."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from random import Random, SystemRandom

import msgspec

from smallhours.engine import Answer, AnyGame, Args, Content, Event, Illegal, Seat, Waiting
from smallhours.engine.chance import RandomChance
from smallhours.engine.errors import Forbidden, Stale, Unauthorized
from smallhours.packs import freeze
from smallhours.table import actions
from smallhours.table import events as ev
from smallhours.table.actions import handover, lobby, pictures, safety, seating, stand_ins, votes
from smallhours.table.clocks import Clocks
from smallhours.table.history import History, game_events
from smallhours.table.keys import hash_token, screen_code
from smallhours.table.position import Position
from smallhours.table.state import EVERYONE
from smallhours.table.story import PAGE, StoryEntry, Teller
from smallhours.table.transaction import RESEATING, Transaction
from smallhours.table.views import SeatCache, SeatView, SentOffer, SharedView, Snapshot

_FEWEST_ENTRIES = 10


def content_id(content: Content) -> str:
    return content.derived(_hashed)


def _hashed(content: Content) -> str:
    return hashlib.sha256(freeze(content)).hexdigest()


class _SeatCaches(dict[Seat | None, SeatCache]):
    def __missing__(self, seat: Seat | None) -> SeatCache:
        return self.setdefault(seat, SeatCache(seat))


class Table:
    """Holds no lock, does no I/O and reads no clock: whoever runs it stores its records and hands it the time."""

    def __init__(self, code: str, history: History, content: Content, rng: Random | None = None) -> None:
        self.code = code
        self.game = history.game
        self.history = history
        self.position = Position(history, content)
        self.clocks = Clocks()
        self._rng = rng or SystemRandom()
        self._chance = RandomChance(self._rng)
        self._seats = _SeatCaches()
        self._shared: SharedView | None = None
        self._common_news: list[StoryEntry] | None = None
        self._last_events: Sequence[Event] = ()
        self._rewound = False
        self._reseat_owed = bool(self.position.context.absent)
        """Whether the rules may not know who sits: after a rewind, a change while it was over, or an older release."""

    @classmethod
    def open(
        cls,
        code: str,
        game: AnyGame,
        content: Content,
        options: Mapping[str, object] | None = None,
        *,
        packs: tuple[str, ...] = (),
        group: "Table | None" = None,
        rng: Random | None = None,
    ) -> "Table":
        """A new table in its lobby, empty or with an earlier table's group. Its one record is in `history.recent`."""

        def lay(change: Transaction) -> None:
            change.emit(ev.ContentChosen(content_id(content), packs))
            if group:
                lobby.regroup(change, group.position, group.code)
            if options:
                lobby.choose_options(change, options)

        table = cls(code, History(game), content, rng)
        table._change(lay)
        return table

    # Reading.

    @property
    def version(self) -> int:
        return self.history.version

    @property
    def content(self) -> Content:
        return self.position.context.content

    def seat_for(self, token: str) -> Seat:
        if (seat := self.seat_with_hash(hash_token(token))) is None:
            raise Unauthorized("That token opens no seat at this table. The host can hand you yours.")
        return seat

    def seat_with_hash(self, token_hash: str) -> Seat | None:
        return next(
            (seat for seat, sitter in self.position.table.sitters.items() if sitter.token_hash == token_hash), None
        )

    def require_host(self, seat: Seat | None, doing: str) -> Seat:
        if seat is None or seat != self.position.table.host:
            raise Forbidden(f"Only the host can {doing}.")
        return seat

    def copy(self) -> "Table":
        """The table as it stands, to read from while play goes on."""
        return Table(self.code, History(self.game, msgspec.json.encode(self.history.checkpoint())), self.content)

    def waiting(self) -> Waiting:
        return self._now().waiting

    def view(self, seat: Seat | None) -> SeatView:
        return self.cache_of(seat).view()

    def offers(self, seat: Seat | None) -> list[SentOffer]:
        return self.cache_of(seat).offers

    def cache_of(self, seat: Seat | None) -> SeatCache:
        """The seat's view and offers, as they are until the next change."""
        cache, shared = self._seats[seat], self._shared or self._now()
        if cache.shared is not shared:
            cache.refresh(self.position, shared)
        return cache

    def lets_in(self, screen_secret: str | None) -> bool:
        """Whether someone with no seat may see the table and use its safety tools."""
        table = self.position.table
        return not table.shut or (screen_secret is not None and hash_token(screen_code(screen_secret)) in table.screens)

    def shows(self, seat: Seat | None, picture: str) -> bool | None:
        """Whether a seat may be sent an uploaded picture. None leaves it to whether it is in the seat's story."""
        table = self.position.table
        if picture in table.uploads.get(seat or EVERYONE, ()):
            return True
        if table.paused or picture in table.taken_down:
            return False
        shown = not {seat, EVERYONE}.isdisjoint(table.shown.get(picture, ()))
        return shown or msgspec.json.encode(picture) in msgspec.json.encode(self.view(seat)) or None

    def deletable_pictures(self, seat: Seat, records: Sequence[ev.Record]) -> dict[str, bool]:
        return pictures.deletable(self.position, seat, records, self.view(seat))

    def story(self, seat: Seat | None, records: Sequence[ev.Record]) -> list[StoryEntry]:
        return Teller(self.position, seat).story(records)

    def news(self, seat: Seat | None) -> list[StoryEntry]:
        """What the last change made here adds to the story."""
        if self._common_news is not None:
            return self._common_news
        teller = Teller(self.position, seat)
        news = teller.entries(self.history.recent[-1], self._last_events)
        if not teller.singled_out:
            self._common_news = news
        return news

    def snapshot(self, seat: Seat | None, now: float = 0, present: tuple[Seat, ...] = ()) -> Snapshot:
        # A page of other people's private moves tells this seat nothing, so it may take several to fill the story.
        records: Sequence[ev.Record] = self.history.recent
        chronicle: list[StoryEntry] = []
        while records and len(chronicle) < _FEWEST_ENTRIES:
            records, page = records[:-PAGE], records[-PAGE:]
            chronicle[:0] = self.story(seat, page)
        return Snapshot(
            **msgspec.structs.asdict(self.view(seat)),
            version=self.version,
            offers=self.offers(seat),
            chronicle=chronicle,
            older=page[0].version if page[0].version > 1 else None,
            clocks=self.clocks.shown_to(seat, now),
            present=present,
        )

    # Moves.

    def play(self, seat: Seat, move_id: str | None, offer_id: str, given: Mapping[str, object]) -> ev.Record:
        for shown in self.offers(seat):
            if shown.id == offer_id:
                break
        else:
            if self.position.table.paused:
                raise Stale("The X-card is down, so the game is paused. Anyone may resume.", code="paused")
            raise Stale("That came too late: it has been done already, or the game has moved on.")
        offer = self._seats[seat].terms_of(shown)
        key, args = offer.key, Args(offer.fields, given)
        if given:
            pictures.require_own(self.position, seat, offer, args)

        def answer(change: Transaction) -> None:
            if action := actions.ACTIONS.get(offer.action):
                action(change, seat, offer, args)
            else:
                call = ev.RuleCall("correct" if shown.correction else "answer", seat, key, args.values)
                change.run(call, (offer, args))

        record = self._change(answer, seat, move_id, key)
        self._seats[seat].use_up(key)
        return record

    def follow(self, record: ev.Record) -> None:
        """Take a record that another server made."""
        try:
            self.history.replay([record])
        except BaseException:
            self.history.restore()
            self._shared = None
            raise
        finally:
            if record.table:
                self.position.forget_table()
        if record.seat in self._seats:
            self._seats[record.seat].use_up(record.offer)
        self._invalidate(record, game_events(self.game, record))

    def sit(self, name: str, token: str) -> ev.Record:
        return self._change(lambda change: seating.sit(change, name, hash_token(token)))

    def issue_claims(self, by: Seat | None, claims: Mapping[Seat, str], expires: float | None = None) -> ev.Record:
        def issue(change: Transaction) -> None:
            for seat, claim in claims.items():
                handover.issue_claim(change, by, seat, hash_token(claim), expires)

        return self._change(issue)

    def issue_recovery(self, seat: Seat | None, secret: str) -> ev.Record:
        event = ev.RecoveryIssued(self.require_host(seat, "keep a link to the host's seat"), hash_token(secret))
        return self._change(lambda change: change.emit(event))

    def recover(self, claim: str, expires: float | None = None) -> ev.Record:
        """For whoever runs the server: a claim that opens a seat as host. Its one event names the seat."""
        return self._change(lambda change: handover.recover(change, hash_token(claim), expires))

    def claim(self, claim: str, token: str, now: float = 0) -> ev.Record:
        """`now` is Unix time, as a claim's expiry is."""
        return self._change(lambda change: handover.claim(change, hash_token(claim), hash_token(token), now))

    def forget_next(self) -> ev.Record | None:
        return self._change(lambda change: change.emit(ev.NextGone())) if self.position.table.next else None

    def require_open_content(self, seat: Seat) -> None:
        now = self.position
        if now.under_way and not now.table.practice and self.game.takes_packs(now.state, seat):
            return
        self.require_host(seat, "choose packs")
        if self.position.table.started or self.position.table.asked:
            raise Stale("A table keeps the content that it started with.", code="started")

    def choose_content(self, seat: Seat, content: Content, packs: tuple[str, ...]) -> ev.Record:
        self.require_open_content(seat)
        self.position.content = content
        event = ev.ContentChosen(content_id(content), packs, quiet=self.position.table.started)
        return self._change(lambda change: change.emit(event))

    def rename_content(self, content: str) -> ev.Record:
        return self._change(lambda change: change.emit(ev.ContentChosen(content, self.position.table.packs)))

    def bring(self, seat: Seat, data: object) -> ev.Record:
        if not self.view(seat).table.welcomes:
            raise Illegal("This seat can't bring anything from another table just now.")
        return self._change(lambda change: change.run(ev.RuleCall("bring", seat, given=data)), seat)

    def add_picture(self, seat: Seat, picture: str) -> ev.Record | None:
        return self._change_if_any(lambda change: pictures.add(change, seat, picture))

    def delete_pictures(self, seat: Seat, names: Sequence[str]) -> ev.Record:
        return self._change(lambda change: pictures.delete(change, seat, names))

    def restore_pictures(self, names: Sequence[str]) -> ev.Record | None:
        return self._change_if_any(lambda change: pictures.restore(change, names))

    def note_save(self, seat: Seat | None) -> ev.Record:
        host = self.require_host(seat, "download a save, since it holds everyone's secrets")
        return self._change(lambda change: change.emit(ev.SaveTaken(host)))

    # Safety. Each gives None where things already stand as asked.

    def x_card(self) -> ev.Record | None:
        return self._change_if_any(safety.x_card)

    def resume(self, replace: bool = False) -> ev.Record | None:
        return self._change_if_any(lambda change: safety.resume(change, replace))

    def limit(self, lines: Sequence[str] = (), veils: Sequence[str] = (), lift: Sequence[str] = ()) -> ev.Record | None:
        return self._change_if_any(lambda change: safety.limit(change, lines, veils, lift))

    # Time and bots.

    def keep_time(self, now: float, attended: bool) -> None:
        """Call after each change, and whenever the first person connects or the last one goes."""
        timers = self.game.timers(self.position.state) if self.position.table.started else ()
        self.clocks.set(timers, attended and self.position.in_play, now, rewound=self._rewound)
        self._rewound = False

    def expire(self, now: float) -> ev.Record | None:
        """End one time limit that has run out."""
        soonest = self.clocks.soonest(now)
        if soonest is None or soonest[0] > 0:
            return None
        return self._change(lambda change: change.run(ev.RuleCall("expire", key=soonest[1])))

    def set_gone(self, gone: frozenset[Seat]) -> None:
        if gone != self.position.gone:
            self.position.gone = gone
            self.position.forget_table()
            self._shared = None

    @property
    def unsettled(self) -> bool:
        """Whether `settle` may have something to do that no move will."""
        now = self.position
        return (now.table.vote is not None and not votes.awaited(now)) or (self._reseat_owed and now.under_way)

    def settle(self) -> ev.Record | None:
        """Close a question whose last voters have gone, or else tell the rules who is missing."""
        if (record := self._change_if_any(votes.count)) or not (self._reseat_owed and self.position.under_way):
            return record
        self._reseat_owed = False
        return self._change_if_any(lambda change: change.run(ev.RuleCall("reseat")))

    def bots(self) -> list[Seat]:
        return sorted(self.position.context.bots)

    def bot_intent(self) -> tuple[Seat, Answer | None] | None:
        return stand_ins.bot_intent(self.position, self.waiting().seats, self._rng)

    def play_bot(self, seat: Seat, answer: Answer | None) -> ev.Record:
        try:
            return self._change(lambda change: stand_ins.play_for(change, seat, answer), seat)
        except Illegal:
            return self._change(lambda change: stand_ins.play_for(change, seat, answer and (answer[0], {})), seat)

    def _now(self) -> SharedView:
        self._shared = self._shared or SharedView(self.position, self.code)
        return self._shared

    def _change(
        self,
        make: Callable[[Transaction], object],
        seat: Seat | None = None,
        move_id: str | None = None,
        offer: str = "",
    ) -> ev.Record:
        return self._close(self._transact(make), seat, move_id, offer)

    def _change_if_any(self, make: Callable[[Transaction], object]) -> ev.Record | None:
        change = self._transact(make)
        return self._close(change, None, None, "") if change.table_events or change.game_events else None

    def _transact(self, make: Callable[[Transaction], object]) -> Transaction:
        change = Transaction(self.position, self._chance)
        try:
            make(change)
            if change.table_events:
                votes.count(change)
                change.reseat()
        except BaseException:
            if change.table_events or change.game_events:
                self.history.restore()
                self.position.forget_table()
                self._shared = None
            raise
        return change

    def _close(self, change: Transaction, seat: Seat | None, move_id: str | None, offer: str) -> ev.Record:
        record = change.record(seat, move_id, offer)
        self.history.add(record, change.game_events)
        self._invalidate(record, change.game_events)
        return record

    def _invalidate(self, record: ev.Record, events: Sequence[Event]) -> None:
        self._last_events = events
        self._rewound = bool(record.table) and any(isinstance(event, ev.Rewound) for event in record.table)
        if record.table and not self._reseat_owed:
            changed = not RESEATING.isdisjoint(map(type, record.table)) and self.position.status == "over"
            self._reseat_owed = changed or (self._rewound and bool(self.position.context.absent))
        self._shared = self._common_news = None
