"""The story: sentences made from records, for one reader, when they are shown."""

from collections.abc import Sequence
from itertools import chain
from typing import cast

from msgspec import Struct
from msgspec.structs import replace

from smallhours.engine import TOPICS, Event, Line, Moment, Reader, Ref, Seat, isolate, listing
from smallhours.packs.cover import cover_of
from smallhours.table import events as ev
from smallhours.table.history import game_events
from smallhours.table.position import Position
from smallhours.table.state import EVERYONE

PAGE = 40
"""Versions to a page."""


class StoryEntry(Struct, frozen=True, omit_defaults=True):
    id: str
    text: str
    kind: str
    private: bool
    cue: str
    refs: tuple[Ref, ...] = ()
    moment: Moment | None = None
    picture: str = ""
    """One that somebody uploaded."""


class Teller:
    """Tells a table's records to one reader, as things stand now.

    It is also that `Reader`, and notes whether anything asked who it is. What never asked is the same for all.
    """

    __slots__ = ("_history", "_seat", "content", "names", "secrets_open", "singled_out")
    among, name = Reader.among, Reader.name

    def __init__(self, position: Position, seat: Seat | None) -> None:
        self._history = position.history
        self._seat = seat
        self.names = position.table.names
        self.secrets_open = position.table.secrets_open
        self.content = position.context.content
        self.singled_out = False

    @property
    def seat(self) -> Seat | None:
        self.singled_out = True
        return self._seat

    def entries(self, record: ev.Record, events: Sequence[Event]) -> list[StoryEntry]:
        """One record's entries. They are numbered as this reader sees them, so that no gap hints at a secret."""
        return [
            StoryEntry(
                f"{record.version}.{index}",
                line.text,
                line.kind,
                line.private,
                line.cue,
                line.refs,
                line.moment,
                line.picture if line.picture.startswith("upload:") else "",
            )
            for index, line in enumerate(self._lines(record, events))
        ]

    def story(self, records: Sequence[ev.Record]) -> list[StoryEntry]:
        return [entry for record in records for entry in self.entries(record, self._standing(record))]

    def lines(self, records: Sequence[ev.Record]) -> list[Line]:
        return [line for record in records for line in self._lines(record, self._standing(record))]

    def retold(self, records: Sequence[ev.Record]) -> list[Line]:
        """The lines from which the tale is made."""
        history, lines = self._history, []
        unstruck = [self._unstruck(record, self._standing(record)) for record in records]
        told = iter(history.game.retell(history.state, [*chain(*unstruck)], cast(Reader, self)))
        for record, events in zip(records, unstruck, strict=True):
            lines += self._lines(record, ())
            lines += (_without(history.table.taken_down, line) for _ in events for line in next(told))
        return lines

    def pictures(self, records: Sequence[ev.Record]) -> set[str]:
        return {
            name for line in self.lines(records) for name in (line.picture, line.moment and line.moment.picture) if name
        }

    def _standing(self, record: ev.Record) -> Sequence[Event]:
        return () if self._history.table.took_back(record.version) else game_events(self._history.game, record)

    def _unstruck(self, record: ev.Record, events: Sequence[Event]) -> Sequence[Event]:
        strikes = self._history.strikes
        if not strikes.struck:
            return events
        return [one for index, one in enumerate(events) if one.lasting or not strikes.cover((record.version, index))]

    def _lines(self, record: ev.Record, events: Sequence[Event]) -> list[Line]:
        history = self._history
        lines = [self._tell(event, record.version) for event in record.table]
        for event in self._unstruck(record, events):
            lines.append(history.game.tell(history.state, event, cast(Reader, self)))
        if down := history.table.taken_down:
            return [_without(down, line) for line in lines if line]
        return [line for line in lines if line]

    def _tell(self, event: ev.TableEvent, version: int) -> Line | None:
        reader = cast(Reader, self)
        match event:
            case ev.Started(practice=False) if (cover := cover_of(self.content)) and cover.opening:
                return Line(cover.opening, "story", moment=Moment("title", cover.name, cover.opening, cover.picture))
            case ev.Said() | ev.Described() | ev.Remembered() if not event.text or self._history.strikes.cover(
                (version, 0)
            ):
                return None
            case ev.Said(to=None):
                return Line(f"{reader.name(event.seat)}: {isolate(event.text)}", "speech")
            case ev.Said(to=int(to)):
                opened = self.secrets_open and {event.seat, to} <= set(self._history.table.opened_by)
                text = f"{reader.name(event.seat)} whispers to {reader.name(to)}: {isolate(event.text)}"
                return Line(text, "speech", True) if opened or self.seat in (event.seat, to) else None
            case ev.PictureShown():
                return self._picture_shown(event, version)
            case ev.Described():
                words = isolate(event.text)
                # What it describes has been taken back, so it stays only as something that was said.
                tale = "" if self._history.table.took_back(version) else words
                return Line(f"{reader.name(event.seat)}: {words}", "speech", tale=tale)
            case ev.Remembered():
                return Line(f"{reader.name(event.seat)} will remember: {isolate(event.text)}", "speech")
        note = _seating(event, reader) or _course_of_play(event, reader)
        return Line(note, "note") if note else None

    def _picture_shown(self, event: ev.PictureShown, version: int) -> Line | None:
        if version < self._history.table.struck_at.get(event.picture, 0):
            return None
        name, caption = isolate(self.names[event.seat]), isolate(event.caption)
        if event.to == EVERYONE:
            text = f"{name} shows a picture. {caption}".strip()
            return Line(text, picture=event.picture, tale=caption or None)
        text = f"{name} shows {isolate(self.names[event.to])} a picture. {caption}".strip()
        return Line(text, "speech", True, picture=event.picture) if self.seat in (event.seat, event.to) else None


def _without(pictures: Sequence[str], line: Line) -> Line:
    if line.moment and line.moment.picture in pictures:
        line = replace(line, moment=replace(line.moment, picture=""))
    return replace(line, picture="") if line.picture in pictures else line


def _seating(event: ev.TableEvent, reader: Reader) -> str | None:
    name = reader.name
    match event:
        case ev.Sat():
            return f"{isolate(event.name)} sits down."
        case ev.Renamed() if event.was != event.name:
            return f"{isolate(event.was)} is now {isolate(event.name)}."
        case ev.Left(removed_by=int(by)):
            return f"{name(by)} removes {name(event.seat)} from the table."
        case ev.Left():
            return f"{name(event.seat)} leaves the table."
        case ev.HostChanged(seat=int(seat)):
            return f"{name(seat)} is the host."
        case ev.Locked(shut=True):
            return "The table is locked to everyone without a seat."
        case ev.Locked():
            return "The table is locked." if event.on else "The table is open again."
        case ev.ScreenAdmitted():
            return "The host lets a screen in."
        case ev.BotStoodIn():
            return f"A bot stands in for {name(event.seat)}." if event.on else f"{name(event.seat)} is back."
        case ev.AnsweredFor():
            return f"{name(event.by)} has the program answer for {name(event.seat)}."
        case ev.ClaimIssued(by=int(by)) if by != event.seat:
            return f"{name(by)} makes a link that hands {name(event.seat)}'s seat to a new device."
        case ev.ClaimIssued(as_host=True):
            return f"Whoever runs this server makes a link that opens {name(event.seat)}'s seat, as host."
        case ev.Claimed():
            return f"{name(event.seat)}'s seat moves to a new device."
        case ev.SaveTaken():
            return f"{name(event.seat)} downloads a save of this table. It holds everyone's secrets."
        case ev.Continued():
            return f"The group plays again, at table {event.code}."
    return None


def _course_of_play(event: ev.TableEvent, reader: Reader) -> str | None:
    match event:
        case ev.ContentChosen(quiet=False) if event.packs:
            return f"This table plays with {listing(map(isolate, event.packs))}."
        case ev.Started(practice=True):
            return "A practice round begins."
        case ev.PracticeEnded():
            return "The practice round is over, and none of it counts."
        case ev.Limited():
            lines, veils = (
                listing(TOPICS.get(t, t).lower() for t in ts) or "none" for ts in (event.lines, event.veils)
            )
            return f"Lines, never drawn: {lines}. Veils, told without detail: {veils}."
        case ev.Paused():
            return "The X-card is down. The game and its clocks stop." if event.on else "Play resumes."
        case ev.VoteFailed(lapsed=True):
            return "Play has moved on, so the question of rewinding is dropped."
        case ev.VoteFailed():
            return "The question is dropped, and things stay as they are."
        case ev.Rewound(undone_by=int(seat)):
            return f"{reader.name(seat)} takes back a move."
        case ev.Rewound():
            return "The table agrees to rewind."
        case ev.SecretsOpened():
            return "The table opens the story's secrets." if event.on else "The secrets are shut again."
        case ev.Overruled():
            return f"{reader.name(event.seat)} overrules the program."
        case ev.Entered(seat=int(seat), kind="card"):
            return f"{reader.name(seat)} enters a real card."
        case ev.Entered(seat=int(seat)):
            return f"{reader.name(seat)} enters a real {event.kind}: {event.value}."
    return None
