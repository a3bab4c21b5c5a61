"""One record in the making: the table's events, and at most one call on the game's rules."""

from collections.abc import Sequence
from typing import Literal, assert_never

import msgspec
from msgspec import Raw

from smallhours.engine import Args, Event, Offer, Refusal, Seat, Turn
from smallhours.engine.chance import Ask, Chance
from smallhours.engine.errors import Stale
from smallhours.engine.offers import Value
from smallhours.table import events as ev
from smallhours.table.position import Position
from smallhours.table.real_pieces import PiecesNeeded, RealChance
from smallhours.table.state import apply

_encode = msgspec.json.Encoder().encode
RESEATING = {ev.Sat, ev.Left, ev.Claimed, ev.BotStoodIn, ev.Paused, ev.Settled}


class Transaction:
    def __init__(self, position: Position, chance: Chance) -> None:
        self.position = position
        self.chance = chance
        self.table_events: list[ev.TableEvent] = []
        self.game_events: list[Event] = []
        self._undo: Literal["free", "agreed", "never", "aside", "kept"] = "free"

    def emit(self, event: ev.TableEvent) -> None:
        self.table_events.append(event)
        if isinstance(event, ev.PracticeEnded):
            self._undo = "never"
        apply(self.position.table, event, self.position.history.version + 1)
        self.position.forget_table()

    def run(self, call: ev.RuleCall, answer: tuple[Offer, Args] | None = None, known: Sequence[Value] = ()) -> None:
        """Put a call to the rules. With real pieces it may be held up, to be run again when they have answered."""
        position, chance = self.position, self.chance
        # What the X-card strikes must go at once, so the program draws whatever takes its place.
        if position.table.real and (known or call.kind not in ("replace", "reseat")):
            chance = RealChance(known, chance, lambda ask: self._is_person(self._holder(ask, call)))
        turn = Turn(position.state, position.context, chance, position.game.apply)
        turn.events, earlier = self.game_events, len(self.game_events)
        try:
            self._call(turn, call, answer)
        except PiecesNeeded as needed:
            self._abandon()
            self._hold_up(call, needed)
            return
        if call.kind == "reseat" and len(self.game_events) == earlier:
            return
        if call.kind in ("start", "practise", "join", "replace", "reseat"):
            self._undo = "never"
        elif turn.consulted_chance or any(event.shows_secret for event in turn.events):
            self._undo = "agreed"
        elif self._undo == "free" and self.game_events and all(e.aside or e.kept for e in self.game_events):
            self._undo = "kept" if any(event.kept for event in self.game_events) else "aside"
        if call.kind in ("start", "practise"):
            self.emit(ev.Started(practice=call.kind == "practise"))
        elif call.kind == "correct" and call.seat is not None:
            self.emit(ev.Overruled(call.seat))
        vote = position.table.vote
        if vote and vote.rewind_to is not None and self._undo not in ("aside", "kept"):
            self.emit(ev.VoteFailed(lapsed=True))
        if position.table.secrets_open and not position.game.over(position.state):
            self.emit(ev.SecretsOpened(False))

    def rewind(self, to: int, undone_by: Seat | None = None) -> None:
        """It shuts the secrets in any case. The second event is so that the story says so."""
        were_open = self.position.table.secrets_open
        self.emit(ev.Rewound(to, undone_by))
        if were_open:
            self.emit(ev.SecretsOpened(False))

    def reseat(self) -> None:
        """Tell the rules, if this changed who sits, or ended a wait in which that may have changed."""
        kinds = {type(event) for event in self.table_events}
        changed = kinds & RESEATING and ev.Rewound not in kinds
        if changed and self.position.under_way:
            self.run(ev.RuleCall("reseat"))

    def enter(self, index: int, value: Value | None, seat: Seat | None) -> None:
        """Take one real result, or the program's for None. The last one lets the call go on."""
        table = self.position.table
        asked = table.asked
        assert asked is not None
        ask = asked.asks[index]
        self.emit(
            ev.Entered(index, self.chance.answer([ask])[0] if value is None else value, ask.kind, ask.label, seat)
        )
        if len(table.entered) == len(asked.asks):
            known = (*asked.known, *(table.entered[i] for i in range(len(asked.asks))))
            self.emit(ev.Settled())
            try:
                self.run(asked.call, known=known)
            except Refusal:
                # A line drawn in the meantime can rule the move out. It is dropped, lest it hold the table up.
                self._abandon()

    def record(self, seat: Seat | None, move_id: str | None, offer: str) -> ev.Record:
        game = Raw(_encode(self.game_events)) if self.game_events else ev.NO_EVENTS
        return ev.Record(
            self.position.history.version + 1, seat, move_id, offer, tuple(self.table_events), game, self._undo
        )

    def _call(self, turn: Turn[object], call: ev.RuleCall, answer: tuple[Offer, Args] | None) -> None:
        game, seat = self.position.game, call.seat or 0
        match call.kind:
            case "answer" | "correct":
                game.decide(turn, seat, *(answer or self._answer_again(call, seat)))
            case "start":
                game.start(turn, self.position.setup())
            case "practise":
                game.practise(turn, self.position.setup())
            case "join":
                game.join(turn, seat)
            case "expire":
                game.expire(turn, call.key)
            case "replace":
                game.replace(turn)
            case "reseat":
                game.reseat(turn)
            case "bring":
                game.bring(turn, seat, call.given)
            case _:
                assert_never(call.kind)

    def _answer_again(self, call: ev.RuleCall, seat: Seat) -> tuple[Offer, Args]:
        position = self.position
        offers = (
            position.game_offers(seat)
            if call.kind == "answer"
            else position.game.corrections(position.state, position.context)
        )
        for offer in offers:
            if offer.key == call.key:
                return offer, Args(offer.fields, call.given)
        raise Stale("The move that was waiting for this is no longer possible.")

    def _abandon(self) -> None:
        self.game_events = []
        self.position.history.restore_game()

    def _hold_up(self, call: ev.RuleCall, needed: PiecesNeeded) -> None:
        asks = tuple(msgspec.structs.replace(ask, seat=self._holder(ask, call)) for ask in needed.asks)
        self.emit(ev.Asked(call, needed.known, asks, self.position.history.version + 1))
        for index, ask in enumerate(asks):
            if not self._is_person(ask.seat):
                self.enter(index, None, None)

    def _holder(self, ask: Ask, call: ev.RuleCall) -> Seat | None:
        return ask.seat or call.seat or self.position.table.host

    def _is_person(self, seat: Seat | None) -> bool:
        return seat is not None and self.position.table.sitters[seat].person
