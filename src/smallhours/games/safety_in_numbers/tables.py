"""The content: scenarios, and all that fills a blank in one."""

from typing import TypeVar

from smallhours.engine import Content, ContentTable, Entry, Sentences


class Scenario(Entry, frozen=True, kw_only=True):
    trope: str
    setting: str
    event: str
    goal: str = ""
    """The big task, to follow "tries to"."""
    truth: str = ""
    """What is really going on: the start of a GM's notes."""
    escape: str = ""
    """The closing words once the big task is done."""
    silence: str = ""
    """The closing words when nobody is left."""


class Filler(Entry, frozen=True, kw_only=True):
    scenarios: tuple[str, ...] = ()
    """Where it belongs; none means in any story."""


class Location(Filler, frozen=True, kw_only=True):
    preposition: str = "at"
    before: str = ""
    """What is going on there before the event."""
    tasks: Sentences = ()


class Occupation(Filler, frozen=True, kw_only=True):
    knack: str = ""
    """A task that is elementary for them, to follow "tries to"."""


class Danger(Filler, frozen=True, kw_only=True):
    text: str
    fate: str = ""
    """How it kills, to follow "died in the kitchen,"."""
    locations: tuple[str, ...] = ()
    """Where it can happen; none means anywhere."""


F = TypeVar("F", bound=Filler)


def _fillers(table: str, title: str, row: type[F], *belongs_in: str) -> ContentTable[F]:
    """Each of `belongs_in` is a column named for the table that it refers to."""
    columns = ("scenarios", *belongs_in)
    return ContentTable(table, title, row, refers={column: column for column in columns}, part_of=columns)


SCENARIOS = ContentTable("scenarios", "Scenarios", Scenario)
LOCATIONS = _fillers("locations", "Locations", Location)
OCCUPATIONS = _fillers("occupations", "Occupations", Occupation)
RELATIONSHIPS = _fillers("relationships", "Relationships", Filler)
DANGERS = _fillers("dangers", "Dangers", Danger, "locations")
TASKS = _fillers("tasks", "Things to try", Filler)
NAMES = _fillers("names", "Names", Filler)
AFTERWARDS = _fillers("afterwards", "What became of the survivors", Filler)


def own(content: Content, table: ContentTable[F], scenario: str) -> list[F]:
    """The rows written for this scenario."""
    return [row for row in content.drawable(table) if scenario in row.scenarios]


def common(content: Content, table: ContentTable[F]) -> list[F]:
    """The rows that fit any story."""
    return [row for row in content.drawable(table) if not row.scenarios]


def fitting(content: Content, table: ContentTable[F], scenario: str) -> list[F]:
    """The scenario's own rows, then the common ones."""
    return own(content, table, scenario) + common(content, table)
