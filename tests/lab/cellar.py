"""A tiny game whose odds are known: down three stairs, with a coin to toss on each. Tails kills one of the party."""

from typing import ClassVar

from msgspec import Struct

from smallhours.engine import (
    About,
    Content,
    ContentTable,
    Entry,
    Event,
    Game,
    Line,
    Number,
    Offer,
    Option,
    Result,
    Waiting,
    choice,
)

PERILS = ContentTable("perils", "Perils", Entry)
CONTENT = Content(
    {
        "perils": [
            Entry(id="rats", name="<b>Rats</b> & [bold]mice"),
            Entry(id="spiders", name="Spiders", tags=("insects",)),
            Entry(id="ghost", name="The ghost that never comes"),
        ]
    }
)


class Entered(Event, frozen=True, tag="entered"):
    party: int
    stairs: int
    peril: str
    flaw: str


class Stepped(Event, frozen=True, tag="stepped"):
    alive: int


class State(Struct):
    entered: Entered | None = None
    alive: list[int] = []


def timid(view, offers, rng):
    return None


class Cellar(Game):
    about = About(id="cellar", name="Cellar", pitch="", min_seats=1, max_seats=4, length="", credit="", pieces="")
    state = State
    events = Entered | Stepped
    tables = (PERILS,)
    bots: ClassVar = {"timid": timid}

    def options(self, names):
        flaws = [Option(flaw, flaw) for flaw in ("none", "crash", "dead end", "endless")]
        return Number("stairs", "Stairs", 3, 1, 9), choice("flaw", "What goes wrong with spiders", flaws)

    def start(self, turn, setup):
        peril = turn.pick([entry for entry in turn.content.drawable(PERILS) if entry.id != "ghost"])
        flaw = setup.options.text("flaw") if peril.id == "spiders" else "none"
        turn.emit(Entered(len(setup.seats), setup.options.number("stairs"), peril.name, flaw))

    def offers(self, state, seat, context):
        return [] if state.entered.flaw == "dead end" else [Offer("step", "Step down", due=True)]

    def decide(self, turn, seat, offer, args):
        state = turn.state
        if state.entered.flaw == "crash" and state.alive:
            raise KeyError("the second stair")
        if state.entered.flaw != "endless":
            turn.emit(Stepped([state.entered.party, *state.alive][-1] - (not turn.toss("The stair"))))

    def apply(self, state, event):
        if isinstance(event, Entered):
            state.entered = event
        else:
            state.alive.append(event.alive)

    def over(self, state):
        return len(state.alive) == state.entered.stairs or 0 in state.alive

    def result(self, state):
        if not self.over(state):
            return None
        party, peril, left = state.entered.party, state.entered.peril, state.alive[-1]
        return Result(
            won=left > 0,
            survival=tuple(alive / party for alive in state.alive),
            deaths=(peril,) * (party - left),
            met=frozenset({("perils", "spiders" if peril == "Spiders" else "rats")}),
            facets=(("Peril", peril),) * 2,
            marks={"Nobody died": left == party},
        )

    def view(self, state, seat, context):
        return state.entered

    def waiting(self, state, context):
        return Waiting((), "Down the stairs")

    def tell(self, state, event, reader):
        return Line(f"{event.alive} left." if isinstance(event, Stepped) else f"{event.peril} wait below.")


CELLAR = Cellar()
