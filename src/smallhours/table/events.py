"""The table's own events, and the record in which a move's events are stored together."""

from typing import Any, Literal, TypeAlias

from msgspec import Raw, Struct, field

from smallhours.engine import Event, Seat
from smallhours.engine.chance import Ask
from smallhours.engine.offers import Value


class RuleCall(Struct, frozen=True, omit_defaults=True):
    """A call on the game's rules, as data, so that it can be made again once real dice have been entered."""

    kind: Literal["start", "join", "answer", "correct", "expire", "replace", "bring", "reseat", "practise"]
    seat: Seat | None = None
    key: str = ""
    """The offer's key, or the timer's id."""
    given: Any = None
    """The offer's arguments, or the keepsake's data."""


class Vote(Struct, frozen=True):
    caller: Seat
    question: str
    voters: tuple[Seat, ...]
    rewind_to: int | None
    """None asks to open all secrets."""


class ContentChosen(Event, frozen=True, tag="content-chosen"):
    content: str
    packs: tuple[str, ...] = ()
    quiet: bool = False
    """Whether it came during play, when the story says nothing of it."""


class OptionsSet(Event, frozen=True, tag="options-set"):
    options: dict[str, Any]
    real: bool = False


class Sat(Event, frozen=True, tag="sat"):
    seat: Seat
    name: str
    token_hash: str | None = field(default=None, name="lock")
    """The hash of the seat's token; a bot has none."""


class Renamed(Event, frozen=True, tag="renamed"):
    seat: Seat
    was: str
    name: str


class Left(Event, frozen=True, tag="left"):
    seat: Seat
    removed_by: Seat | None = None


class HostChanged(Event, frozen=True, tag="host-changed"):
    seat: Seat | None
    taken: bool = False
    """Whether it was taken over from a host who was away, and not handed on."""


class Locked(Event, frozen=True, tag="locked"):
    on: bool
    shut: bool = False
    """Whether it also keeps out watchers."""


class ScreenAdmitted(Event, frozen=True, tag="screen-admitted"):
    code_hash: str


class BotStoodIn(Event, frozen=True, tag="bot-stood-in"):
    seat: Seat
    on: bool


class AnsweredFor(Event, frozen=True, tag="answered-for"):
    seat: Seat
    by: Seat


class ClaimIssued(Event, frozen=True, tag="claim-issued"):
    seat: Seat
    token_hash: str = field(name="lock")
    by: Seat | None = None
    expires: float | None = None
    """In Unix time."""
    as_host: bool = False


class RecoveryIssued(Event, frozen=True, tag="recovery-issued"):
    """A secret that opens the host's seat any number of times."""

    seat: Seat
    token_hash: str


class Claimed(Event, frozen=True, tag="claimed"):
    seat: Seat
    token_hash: str = field(name="lock")
    own: bool = False
    """Whether the seat's holder made the link, and so is only changing devices."""


class Started(Event, frozen=True, tag="started"):
    practice: bool = False


class PracticeEnded(Event, frozen=True, tag="practice-ended"):
    """The game's events so far no longer count, and the table is back in its lobby."""


class Said(Event, frozen=True, tag="said"):
    seat: Seat
    text: str
    to: Seat | None = None


class Described(Event, frozen=True, tag="described"):
    """A player's own line of what happened."""

    seat: Seat
    text: str


class PictureAdded(Event, frozen=True, tag="picture-added"):
    seat: Seat
    picture: str


class PictureShown(Event, frozen=True, tag="picture-shown"):
    seat: Seat
    picture: str
    to: Seat
    """0 for everyone."""
    caption: str


class PictureHidden(Event, frozen=True, tag="picture-hidden"):
    """The one on the shared screen is put away."""


class PicturesTakenDown(Event, frozen=True, tag="pictures-taken-down"):
    """By the X-card, or by someone who deletes them. They leave the story too."""

    pictures: tuple[str, ...]
    in_game: tuple[str, ...] = ()
    """Those that the game was showing. Its views go on naming them."""
    deleted_by: Seat | None = None


class PicturesRestored(Event, frozen=True, tag="pictures-restored"):
    """Though deleted, they are stored for a pack."""

    pictures: tuple[str, ...]


class Remembered(Event, frozen=True, tag="remembered"):
    seat: Seat
    text: str
    """Empty where they would rather not say."""
    interlude: str


class Limited(Event, frozen=True, tag="limited"):
    lines: tuple[str, ...]
    veils: tuple[str, ...]


class Paused(Event, frozen=True, tag="paused"):
    on: bool


class VoteCalled(Event, frozen=True, tag="vote-called"):
    vote: Vote


class Agreed(Event, frozen=True, tag="agreed"):
    seat: Seat


class VoteFailed(Event, frozen=True, tag="vote-failed"):
    lapsed: bool = False
    """Whether play moved on while the question was open."""


class Rewound(Event, frozen=True, tag="rewound"):
    """The game's events after version `to` no longer count. The table's own events all stand."""

    to: int
    undone_by: Seat | None = None
    """Set for a free undo; None when the table agreed."""


class SecretsOpened(Event, frozen=True, tag="secrets-opened"):
    on: bool


class Overruling(Event, frozen=True, tag="overruling"):
    seat: Seat
    on: bool


class Overruled(Event, frozen=True, tag="overruled"):
    seat: Seat


class Asked(Event, frozen=True, tag="asked"):
    """A call is held up until real pieces have answered `asks`."""

    call: RuleCall = field(name="deed")
    known: tuple[Value, ...]
    """What chance had already answered in this call, in order."""
    asks: tuple[Ask, ...]
    version: int


class Entered(Event, frozen=True, tag="entered"):
    index: int
    value: Value
    kind: str
    label: str
    seat: Seat | None = None
    """None where the program answered for a bot or an absent player."""


class Settled(Event, frozen=True, tag="settled"):
    """Nothing is held up any more."""


class SaveTaken(Event, frozen=True, tag="save-taken"):
    seat: Seat


class Continued(Event, frozen=True, tag="continued"):
    code: str
    game: str


class NextGone(Event, frozen=True, tag="next-gone"):
    """The table where the group played again has been deleted, or is on another server."""


class Followed(Event, frozen=True, tag="followed"):
    code: str


TableEvent: TypeAlias = (
    ContentChosen
    | OptionsSet
    | Sat
    | Renamed
    | Left
    | HostChanged
    | Locked
    | BotStoodIn
    | AnsweredFor
    | ClaimIssued
    | Claimed
    | Started
    | Said
    | Limited
    | Paused
    | VoteCalled
    | Agreed
    | VoteFailed
    | Rewound
    | SecretsOpened
    | Overruling
    | Overruled
    | Asked
    | Entered
    | Settled
    | SaveTaken
    | Continued
    | PracticeEnded
    | Described
    | Remembered
    | PictureAdded
    | PictureShown
    | PictureHidden
    | PicturesTakenDown
    | PicturesRestored
    | NextGone
    | Followed
    | ScreenAdmitted
    | RecoveryIssued
)

NO_EVENTS = Raw()


class Record(Struct, frozen=True, omit_defaults=True):
    """All that one move changed. A table is its records, numbered from 1."""

    version: int
    seat: Seat | None = None
    id: str | None = None
    """The client's own id for the move."""
    offer: str = ""
    """The key of the offer that it used up."""
    table: tuple[TableEvent, ...] = ()
    game: Raw = NO_EVENTS
    """The game's events, as a JSON list."""
    undo: Literal["free", "agreed", "never", "aside", "kept"] = "free"
    """What it takes to take the game's events back. An aside goes back only with an earlier move, and
    what is kept only by its writer's undo."""

    @property
    def ends_practice(self) -> bool:
        return PracticeEnded() in self.table

    @property
    def retells(self) -> bool:
        """Whether earlier entries of the story now read differently, so that an update will not do."""
        return bool(self.table) and any(
            isinstance(event, Rewound | SecretsOpened | PracticeEnded | PicturesTakenDown | Limited)
            or (bool(self.game) and event == Paused(False))
            for event in self.table
        )
