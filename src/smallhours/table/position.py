"""Where a table stands now, and what follows from that for everyone."""

from collections.abc import Sequence
from typing import Any, Literal

from smallhours.engine import AnyGame, Args, Content, Context, Field, Offer, Refusal, Seat, Setup, Waiting
from smallhours.engine.chance import Ask
from smallhours.engine.text import counted
from smallhours.table.history import History
from smallhours.table.state import TableState

Status = Literal["lobby", "playing", "over"]
_WATCHING = "This round began before you sat down, so just watch it. You will be in the real game."


class Position:
    def __init__(self, history: History, content: Content) -> None:
        self.history = history
        self.game: AnyGame = history.game
        self.content = content
        self.gone: frozenset[Seat] = frozenset()
        """The people who have been away for a while. Whoever connects them says so; it is not in the log."""
        self.epoch = 0
        """Grows whenever the table's own state changes, for those who keep what they made from it."""
        self._context = Context(content, {})
        self._stale = True

    @property
    def table(self) -> TableState:
        return self.history.table

    @property
    def state(self) -> Any:
        return self.history.state

    @property
    def context(self) -> Context:
        if self._stale:
            table, old = self.table, self._context
            self.content = self.content.limited(table.lines, table.veils)
            names = {seat: sitter.name for seat, sitter in table.sitters.items()}
            bots = frozenset(seat for seat, sitter in table.sitters.items() if sitter.bot)
            parts = self.content, names, frozenset(names).difference(bots, self.people()), bots
            # The same context keeps what it has cached.
            self._context = old if parts == (old.content, old.names, old.absent, old.bots) else Context(*parts)
            self._stale = False
        return self._context

    def forget_table(self) -> None:
        self._stale = True
        self.epoch += 1

    @property
    def status(self) -> Status:
        table = self.history.table
        return (
            "lobby" if not table.started else "over" if not table.practice and self.game.over(self.state) else "playing"
        )

    @property
    def practised(self) -> bool:
        """Whether everyone who is still in the practice round has made their move."""
        seats = [seat for seat in self.table.practice if seat not in self.context.absent]
        return self.game.over(self.state) or not any(map(self.coach, seats))

    def coach(self, seat: Seat | None) -> str | None:
        if not (seat and self.table.practice):
            return None
        return self.game.coach(self.state, seat, self.context) if self.plays(seat) else _WATCHING

    def plays(self, seat: Seat) -> bool:
        """False for someone who sat down during a practice round, and so only watches it."""
        practice = self.history.table.practice
        return not practice or seat in practice

    @property
    def in_play(self) -> bool:
        """Whether the game's rules can take a move now."""
        table = self.history.table
        return table.started and not table.paused and table.asked is None and not (table.practice and self.practised)

    @property
    def under_way(self) -> bool:
        return self.in_play and self.status == "playing"

    def game_offers(self, seat: Seat) -> Sequence[Offer]:
        offers = self.game.offers(self.state, seat, self.context) if self.in_play and self.plays(seat) else ()
        return [offer for offer in offers if not offer.blocked]

    def people(self) -> list[Seat]:
        return [seat for seat, sitter in self.table.sitters.items() if sitter.person]

    def here(self) -> list[Seat]:
        return [seat for seat in self.people() if seat not in self.gone]

    def holders(self) -> list[Seat]:
        """All who hold a seat, even if a bot is playing it for them."""
        return [seat for seat, sitter in self.table.sitters.items() if sitter.token_hash]

    def open_asks(self) -> list[tuple[int, Ask]]:
        """The real tosses, rolls and draws that have yet to be entered."""
        table = self.table
        return [(i, ask) for i, ask in enumerate(table.asked.asks) if i not in table.entered] if table.asked else []

    def held_up_by(self, *kinds: str) -> bool:
        """Whether a call of such a kind is waiting for real pieces."""
        return self.table.asked is not None and self.table.asked.call.kind in kinds

    def options(self) -> list[tuple[Field, object]]:
        """Each option with its value. One that no longer fits, such as a seat that has left, is back at its default."""
        found: list[tuple[Field, object]] = []
        for field in self.game.options(self.context.names):
            try:
                value = Args((field,), {field.name: self.table.options[field.name]}).values[field.name]
            except (KeyError, Refusal):
                value = field.default
            found.append((field, value))
        return found

    def setup(self) -> Setup:
        options = self.options()
        args = Args(tuple(field for field, _ in options), {field.name: value for field, value in options})
        return Setup(tuple(self.table.sitters), self.table.host or 0, args, self.table.real, self.content)

    def unready(self) -> str | None:
        """Why the game cannot start yet."""
        missing = self.game.about.min_seats - len(self.table.sitters)
        if missing > 0:
            return f"Waiting for {counted(missing, 'more player' if self.table.sitters else 'player')} to sit."
        return self.game.unready(self.setup())

    def closed(self) -> tuple[str, str] | None:
        """Why a newcomer could not sit now: an error code and a sentence."""
        table, about = self.table, self.game.about
        if table.locked:
            return "locked", "The host has locked this table." + ("" if table.shut else " You can still watch.")
        if table.started and not table.practice and not self.game.admits(self.state):
            how = "is over. You can read its story" if self.status == "over" else "is under way. You can watch"
            return "started", f"This game {how}, or ask the host to hand you a seat."
        if len(table.sitters) >= about.max_seats:
            return "full", f"This table is full: {about.name} seats {about.max_seats}. You can still watch."
        if table.asked or (table.started and table.paused):
            return "paused", "The table is in the middle of something. Try again in a moment."
        return None

    def waiting(self) -> Waiting:
        table = self.table
        if table.paused:
            return Waiting((), "The X-card is down. Anyone may resume.")
        if table.asked:
            seats = tuple(dict.fromkeys(ask.seat for _, ask in self.open_asks() if ask.seat is not None))
            return Waiting.on(self.context, seats, "enter what came up")
        if table.practice and self.practised:
            return Waiting((), "That is how it is played. Go back to the lobby when you are ready.")
        if table.started:
            return self.game.waiting(self.state, self.context)
        if (reason := self.unready()) or table.host is None:
            return Waiting((), reason or "Waiting for someone to sit.")
        return Waiting.on(self.context, (table.host,), "start the game when everyone is here")
