"""After You: six doors, three candles, and nobody wants to go first."""

from msgspec import Struct

from smallhours import engine as e

DOORS_TO_OPEN, CANDLES = 6, 3


class Door(e.Entry, frozen=True, kw_only=True):
    fright: int


DOORS = e.ContentTable("doors", "Doors", Door)


class State(Struct):
    seats: tuple[e.Seat, ...] = ()
    nerves: dict[e.Seat, int] = {}
    doors: tuple[Door, ...] = ()
    opened: int = 0
    candles: int = CANDLES


class Entered(e.Event, frozen=True, tag="entered"):
    seats: tuple[e.Seat, ...]
    doors: tuple[Door, ...]


class Steeled(e.Event, frozen=True, tag="steeled"):
    nerves: dict[e.Seat, int]
    shows_secret = True


class Opened(e.Event, frozen=True, tag="opened"):
    seat: e.Seat
    nerve: int
    door: Door
    held: bool
    candles: int
    shows_secret = True


class View(Struct, frozen=True):
    candles: int
    door: Door | None
    nerve: int | None


class AfterYou(e.Game[State]):
    about = e.About(
        id="after-you",
        name="After You",
        pitch="Six doors, three candles, and nobody wants to go first.",
        min_seats=2,
        max_seats=6,
        length="10 minutes",
        credit="The worked example of Small Hours.",
        pieces="nothing",
    )
    state, events, tables = State, Entered | Steeled | Opened, (DOORS,)

    def start(self, turn: e.Turn[State], setup: e.Setup) -> None:
        turn.emit(Entered(setup.seats, tuple(turn.sample(turn.content.drawable(DOORS), DOORS_TO_OPEN))))
        self._steel(turn)

    def _steel(self, turn: e.Turn[State]) -> None:
        """Everyone rolls again once everyone has had a door."""
        if not turn.state.nerves and not self.over(turn.state):
            turn.emit(Steeled({seat: turn.pick(range(1, 7)) for seat in turn.state.seats}))

    def offers(self, state: State, seat: e.Seat, context: e.Context) -> list[e.Offer]:
        may_open = seat in state.nerves and not self.over(state)
        return [e.Offer("open", "I’ll go", due=True, moment=state.opened)] if may_open else []

    def decide(self, turn: e.Turn[State], seat: e.Seat, offer: e.Offer, args: e.Args) -> None:
        nerve, door = turn.state.nerves[seat], turn.state.doors[turn.state.opened]
        held = nerve >= door.fright
        turn.emit(Opened(seat, nerve, door, held, turn.state.candles - (0 if held else 1)))
        self._steel(turn)

    def apply(self, state: State, event: Entered | Steeled | Opened) -> None:
        match event:
            case Entered():
                state.seats, state.doors = event.seats, event.doors
            case Steeled():
                state.nerves = dict(event.nerves)
            case Opened():
                del state.nerves[event.seat]
                state.opened, state.candles = state.opened + 1, event.candles

    def over(self, state: State) -> bool:
        return state.candles == 0 or state.opened == len(state.doors)

    def result(self, state: State) -> e.Result | None:
        met = frozenset((DOORS.id, door.id) for door in state.doors)
        return e.Result(won=state.candles > 0, met=met) if self.over(state) else None

    def view(self, state: State, seat: e.Seat | None, context: e.Context) -> View:
        door = None if self.over(state) else state.doors[state.opened]
        return View(state.candles, door, None if seat is None else state.nerves.get(seat))

    def waiting(self, state: State, context: e.Context) -> e.Waiting:
        if self.over(state):
            return e.Waiting((), "You step out into the dawn." if state.candles else "The last candle is out.")
        return e.Waiting((), f"Door {state.opened + 1}: {e.listing(map(context.name, state.nerves), 'or')}?")

    def tell(self, state: State, event: Entered | Steeled | Opened, reader: e.Reader) -> e.Line:
        match event:
            case Entered():
                return e.Line(f"The front door locks behind you. There are {len(event.doors)} more.", "chapter")
            case Steeled():
                return e.Line("Everyone finds what nerve they can.", cue="dice")
            case Opened():
                opens = f"{reader.name(event.seat)} opens {e.isolate(event.door.name)}"
                outcome = "the flame holds" if event.held else "a candle goes out"
                return e.Line(f"{opens}. Nerve {event.nerve} against fright {event.door.fright}: {outcome}.", "result")


GAME = AfterYou()
