"""Taking back one's own last move, where that gives nobody an advantage."""

from collections.abc import Iterator

from smallhours.engine import Args, Offer, Seat
from smallhours.table import events as ev
from smallhours.table.position import Position
from smallhours.table.transaction import Transaction


def offers(position: Position) -> Iterator[tuple[Seat, Offer]]:
    history = position.history
    table = history.table
    # One tap should not reopen a game that the group has left for the next.
    if table.paused or (table.next and position.status == "over"):
        return
    if asked := table.asked:
        if not asked.known and not table.entered and asked.call.seat and asked.call.kind != "join":
            yield asked.call.seat, Offer("table.undo", "Undo your last move")
        return
    # An undo shuts the secrets and drops a question, for everyone: too much for taking back a private note.
    undoable = ("free",) if table.secrets_open or table.vote else ("free", "kept")
    for seat, last in history.last_by_seat().items():
        if seat and last.undo in undoable and history.in_reach(last):
            yield seat, Offer("table.undo", "Undo your last move", moment=last.version)


def undo(change: Transaction, seat: Seat, offer: Offer, args: Args) -> None:
    if change.position.table.asked:
        change.emit(ev.Settled())
    else:
        change.rewind(offer.moment - 1, seat)
