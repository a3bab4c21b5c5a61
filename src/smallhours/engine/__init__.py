"""What every game is made of. Pure: no I/O, no clock, and no random generator of its own. Private."""

from smallhours.engine.cards import DECK, DECK_WITH_JOKERS, Card, Suit
from smallhours.engine.content import TOPICS, Content, ContentTable, Entry, Problem, Sentences
from smallhours.engine.errors import Illegal, Malformed, Refusal
from smallhours.engine.events import Event, Line
from smallhours.engine.game import (
    About,
    Aid,
    Answer,
    AnyGame,
    Bot,
    Box,
    Game,
    Keepsake,
    Result,
    Setup,
    Sheet,
    Timer,
    Waiting,
)
from smallhours.engine.offers import Args, Choice, Field, Flag, Many, Number, Offer, Option, Text, choice
from smallhours.engine.seats import Reader, Seat
from smallhours.engine.text import capital, clean, clean_name, counted, isolate, listing, nearest
from smallhours.engine.turn import Context, Turn

__all__ = [
    "DECK",
    "DECK_WITH_JOKERS",
    "TOPICS",
    "About",
    "Aid",
    "Answer",
    "AnyGame",
    "Args",
    "Bot",
    "Box",
    "Card",
    "Choice",
    "Content",
    "ContentTable",
    "Context",
    "Entry",
    "Event",
    "Field",
    "Flag",
    "Game",
    "Illegal",
    "Keepsake",
    "Line",
    "Malformed",
    "Many",
    "Number",
    "Offer",
    "Option",
    "Problem",
    "Reader",
    "Refusal",
    "Result",
    "Seat",
    "Sentences",
    "Setup",
    "Sheet",
    "Suit",
    "Text",
    "Timer",
    "Turn",
    "Waiting",
    "capital",
    "choice",
    "clean",
    "clean_name",
    "counted",
    "isolate",
    "listing",
    "nearest",
]
