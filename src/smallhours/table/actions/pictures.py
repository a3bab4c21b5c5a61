"""People's own pictures: showing one, taking it down, deleting it, and who may be sent it."""

from collections.abc import Collection, Iterator, Sequence

import msgspec

from smallhours.engine import Args, Illegal, Offer, Option, Seat, Text, choice
from smallhours.engine.errors import Forbidden
from smallhours.packs import uploads_named
from smallhours.pictures import upload_id, uploads_in
from smallhours.table import events as ev
from smallhours.table.position import Position
from smallhours.table.state import EVERYONE
from smallhours.table.story import Teller
from smallhours.table.transaction import Transaction

_FRESH = 40
"""Versions for which the X-card still takes a picture that is not on the shared screen."""
_CAPTION = Text("caption", "A caption, if you like", longest=160, blank=True)
_HIDE = Offer("table.hide_picture", "Put it away", hint="It leaves the shared screen, and stays in the story.")


def offers(position: Position, seat: Seat) -> Iterator[Offer]:
    table = position.table
    own = table.uploads.get(seat, [])
    if seat == table.host:  # A pack's pictures are nobody's, so it falls to the host to put them back.
        not_these = set(table.deleted).union(*table.uploads.values())
        own = [*own, *(name for name in table.taken_down if name not in not_these)]
    if own and not table.paused:
        latest_first = (Option(name, f"Picture {number}") for number, name in reversed([*enumerate(own, 1)]))
        others = (Option(other, table.names[other]) for other in position.people() if other != seat)
        to = choice("to", "To whom?", (Option(EVERYONE, "Everyone"), *others))
        yield Offer("table.show_picture", "Show a picture", (choice("picture", "Which?", latest_first), to, _CAPTION))
    if table.showing:
        yield _HIDE


def add(change: Transaction, seat: Seat, picture: str) -> None:
    if picture not in change.position.table.uploads.get(seat, ()):
        change.emit(ev.PictureAdded(seat, picture))


def show(change: Transaction, seat: Seat, offer: Offer, args: Args) -> None:
    picture, to = args.text("picture"), args.number("to")
    if to != EVERYONE and picture in change.position.table.taken_down:
        raise Illegal("The X-card took this picture down. It can only be put back for everyone.")
    change.emit(ev.PictureShown(seat, picture, to, args.text("caption")))


def hide(change: Transaction, seat: Seat, offer: Offer, args: Args) -> None:
    change.emit(ev.PictureHidden())


def take_down(change: Transaction) -> None:
    """For the X-card: those on the shared screen, and one that has just been shown to anybody."""
    position, table = change.position, change.position.table
    version, latest = table.last_shown
    fresh = latest if position.history.version - version < _FRESH else ""
    on_show = position.game.on_show(position.state, position.context) if table.started else ()
    in_game = uploads_in(msgspec.json.encode(on_show)).difference(table.taken_down)
    names = {fresh, table.showing.picture if table.showing else "", *in_game} & table.shown.keys()
    if names or in_game:
        change.emit(ev.PicturesTakenDown(tuple(sorted(names)), tuple(sorted(in_game))))


def deletable(position: Position, seat: Seat, records: Sequence[ev.Record], view: object) -> dict[str, bool]:
    """A seat's own, each with whether the story or the game has it.

    Those of someone who has left fall to the host, and so do a pack's once seen: the rest are the story to come.
    """
    table = position.table
    seen = Teller(position, seat).pictures(records) | uploads_in(msgspec.json.encode(view)) | {*table.taken_down}
    # Where another has the same file it would stay, and what they have done with it is their secret.
    used = seen | {*table.shown, *uploads_in(msgspec.json.encode(position.state))} - held_elsewhere(position, seat)
    ownerless = seen.union(*table.uploads.values()) - table.kept_by_others(seat) if seat == table.host else ()
    return {name: name in used for name in (*table.uploads.get(seat, ()), *sorted(filter(upload_id, ownerless)))}


def held_elsewhere(position: Position, seat: Seat) -> set[str]:
    """The same file is stored once, so it stays for anyone else who sent it, and for a pack that has it too."""
    in_packs = position.content.derived(uploads_named).intersection(position.table.uploads.get(seat, ()))
    return position.table.kept_by_others(seat) | in_packs


def delete(change: Transaction, seat: Seat, names: Sequence[str]) -> None:
    staying = held_elsewhere(change.position, seat).intersection(names)
    change.emit(ev.PicturesTakenDown(tuple(names), deleted_by=seat))
    restore(change, staying)


def restore(change: Transaction, names: Collection[str]) -> None:
    if back := tuple(name for name in change.position.table.deleted if name in names):
        change.emit(ev.PicturesRestored(back))


def require_own(position: Position, seat: Seat, offer: Offer, args: Args) -> None:
    """A picture is sent to whoever finds its name in their view, so nobody may put another's there by typing it."""
    for field in offer.fields:
        typed = args.text(field.name) if isinstance(field, Text) else ""
        if upload_id(typed) and typed not in position.table.uploads.get(seat, ()):
            raise Forbidden("That is not a picture that you have uploaded.")
