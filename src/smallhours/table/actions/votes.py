"""The questions that are put to the whole table: to rewind, and to open all secrets."""

from collections.abc import Iterator

from smallhours.engine import Args, Illegal, Number, Offer, Reader, Seat, counted, listing
from smallhours.table import events as ev
from smallhours.table.history import game_events
from smallhours.table.position import Position
from smallhours.table.transaction import Transaction

_MOST_QUOTED = 3
_LONGEST_QUOTE = 45
_REWIND = Offer(
    "table.rewind",
    "Ask the table to rewind",
    (Number("moves", "How many moves back?", 1, 1, 20),),
    hint="Everyone who is connected must agree, and is told which moves would go.",
)
_OPEN = Offer(
    "table.open_secrets",
    "Ask to open all secrets",
    hint="Everyone must agree, even those who are away. It opens the whole story, whispers too, but nobody's notes.",
)


def can_rewind(position: Position) -> bool:
    history = position.history
    return bool(history.moves) and history.in_reach(history.moves[-1])


def offers(position: Position, seat: Seat) -> Iterator[Offer]:
    table = position.table
    if vote := table.vote:
        if seat in vote.voters and seat not in table.agreed:
            yield Offer("table.vote", "Agree", subject="yes", hint=vote.question)
        # Also for those who were not asked: all who were may have gone since, and bots wait for the answer.
        yield Offer("table.vote", "Withdraw" if seat == vote.caller else "Refuse", subject="no", hint=vote.question)
    elif not table.sitters[seat].newcomer:
        if can_rewind(position) and not position.held_up_by("join", "replace"):
            yield _REWIND
        if position.status == "over" and not table.secrets_open:
            yield _OPEN


def awaited(position: Position) -> tuple[Seat, ...]:
    """Those whose yes the question still needs. Secrets wait for everyone; a rewind for those who are there."""
    table = position.table
    if table.vote is None:
        return ()
    counts = position.holders() if table.vote.rewind_to is None else position.here()
    return tuple(seat for seat in table.vote.voters if seat in counts and seat not in table.agreed)


def question(position: Position) -> str | None:
    vote, names = position.table.vote, listing(map(position.context.name, awaited(position)))
    if vote is None:
        return None
    return f"{vote.question} Waiting for {names}." if names else vote.question


def call_rewind(change: Transaction, seat: Seat, offer: Offer, args: Args) -> None:
    position, count = change.position, args.number("moves")
    moves = position.history.rewindable()
    if count > len(moves):
        raise Illegal(f"The table can go back at most {counted(len(moves), 'move')} from here.")
    named = [_in_words(position, record) for record in reversed(moves[:count])]
    more = f", and {count - _MOST_QUOTED} more" if count > _MOST_QUOTED else ""
    asks = f"{position.context.name(seat)} asks to go back {counted(count, 'move')}"
    text = f"{asks}: {'; '.join(named[:_MOST_QUOTED])}{more}."
    _call(change, seat, text, position.here(), moves[count - 1].version - 1)


def _in_words(position: Position, record: ev.Record) -> str:
    """Only public words describe a move: the question is on the shared screen too."""
    public = Reader(None, position.table.names, content=position.context.content)
    for event in game_events(position.game, record):
        if line := position.game.tell(position.state, event, public):
            return f"“{_opening_of(line.text)}”"
    return "time running out" if record.seat is None else f"one made by {public.name(record.seat)}"


def _opening_of(text: str) -> str:
    """Short enough that the whole question leaves a small phone room for its buttons."""
    if len(text) <= _LONGEST_QUOTE:
        return text.removesuffix(".")
    start = text[:_LONGEST_QUOTE].rsplit(" ", 1)[0].rstrip(",.:;")
    # A right-to-left name that is cut must still be closed.
    return start + "\u2069" * (start.count("\u2068") - start.count("\u2069")) + "…"


def call_opening(change: Transaction, seat: Seat, offer: Offer, args: Args) -> None:
    position = change.position
    _call(change, seat, f"{position.context.name(seat)} asks to open all secrets, whispers too.", position.holders())


def vote(change: Transaction, seat: Seat, offer: Offer, args: Args) -> None:
    change.emit(ev.Agreed(seat) if offer.subject == "yes" else ev.VoteFailed())


def _call(change: Transaction, seat: Seat, text: str, asked: list[Seat], rewind_to: int | None = None) -> None:
    change.emit(ev.VoteCalled(ev.Vote(seat, text, tuple(other for other in asked if other != seat), rewind_to)))


def count(change: Transaction) -> None:
    """Settles the question once nobody is awaited."""
    position, called = change.position, change.position.table.vote
    if called is None or awaited(position):
        return
    if called.rewind_to is None:
        change.emit(ev.SecretsOpened(True) if position.status == "over" else ev.VoteFailed())
        return
    history = position.history
    moves = [record for record in history.moves if record.version > called.rewind_to]
    possible = moves and moves[0].version == called.rewind_to + 1 and all(map(history.in_reach, moves))
    held_up = position.held_up_by("join", "replace") or change.game_events
    if possible and not held_up:
        change.rewind(called.rewind_to)
    else:
        change.emit(ev.VoteFailed())
