"""Events, which are the truth, and the lines that are made from them."""

from typing import ClassVar, Literal

from msgspec import Struct


class Event(Struct, frozen=True, tag_field="type", omit_defaults=True):
    """A result, as stored for good. Subclasses fix their wire name: `tag="died"`.

    A stored field is never renamed or removed, and its default never changes. A new field needs a default.
    """

    shows_secret: ClassVar[bool] = False
    """True where someone learns what was hidden from them, which no undo can take back."""
    aside: ClassVar[bool] = False
    """True where a seat only turns a page of its own. Undo and rewind look past a move that did nothing else."""


class Line(Struct, frozen=True):
    """One entry of the chronicle, as one reader gets it."""

    text: str
    kind: Literal["chapter", "story", "result", "grim", "speech", "note"] = "story"
    """A chapter is a heading; a result says why; grim is harm or death; speech is typed; a note is bookkeeping."""
    private: bool = False
    cue: Literal["", "siren", "card", "dice", "coin", "toll", "triumph"] = ""
    """The sound that goes with it, for those who want sound."""
