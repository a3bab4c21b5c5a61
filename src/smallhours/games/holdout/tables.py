"""The Reference Database: what each table holds. Columns of `Phrases` are written in the vocabulary of `effects`."""

from enum import StrEnum
from typing import Annotated, TypeAlias

from msgspec import Meta

from smallhours.engine import Card, ContentTable, Entry

Phrases: TypeAlias = tuple[str, ...]
TargetNumber: TypeAlias = Annotated[int, Meta(ge=1, le=15)]
Few: TypeAlias = Annotated[int, Meta(ge=0, le=3)]

SUPPLIES = "supplies"
"""The id of the item that is eaten."""


class Domain(StrEnum):
    COMBAT = "combat"
    FINESSE = "finesse"
    RESILIENCE = "resilience"
    KNOWLEDGE = "knowledge"


DOMAINS = tuple(Domain)


class Terrain(StrEnum):
    FLATS = "flats"
    TOWN = "town"
    WRECK = "wreck"
    WORKS = "works"
    KELP = "kelp"
    REEF = "reef"
    TRENCH = "trench"


class Zone(StrEnum):
    ENGAGED = "engaged"
    NEARBY = "nearby"
    FAR = "far"


ZONES = tuple(Zone)
"""By distance, which is how the rules count them."""
ENGAGED, NEARBY, FAR = range(3)

# The tags that the rules themselves look for.
SHELTER, MEDICAL, MATERIAL, SNARE, BEACON = "shelter", "medical", "material", "snare", "beacon"
REACH = {"melee": ENGAGED, "ranged": NEARBY, "precision": FAR}


class Row(Entry, frozen=True, kw_only=True):
    text: str = ""
    """A line or two to read aloud."""


class Background(Row, frozen=True, kw_only=True):
    card: Card
    person: str = ""
    """A name to suggest."""
    combat: Few = 0
    finesse: Few = 0
    resilience: Few = 0
    knowledge: Few = 0
    gear: tuple[str, ...] = ()

    @property
    def bonuses(self) -> tuple[int, ...]:
        return self.combat, self.finesse, self.resilience, self.knowledge


class Location(Row, frozen=True, kw_only=True):
    terrain: Terrain
    obstacles: Few = 1
    danger: Few = 0
    domain: Domain = Domain.RESILIENCE
    """Of foraging here, as is `tn`."""
    tn: TargetNumber = 3
    forage: Phrases = ()
    effect: Phrases = ()


class Obstacle(Row, frozen=True, kw_only=True):
    terrains: tuple[Terrain, ...] = ()
    """Where it is found; anywhere if none is named."""
    domain: Domain
    tn: TargetNumber
    failure: Phrases
    reward: Phrases = ()


class Enemy(Row, frozen=True, kw_only=True):
    terrains: tuple[Terrain, ...] = ()
    threat: Annotated[int, Meta(ge=1, le=9)] = 1
    tn: TargetNumber
    hits: Annotated[int, Meta(ge=1, le=9)] = 1
    starts: Zone = Zone.NEARBY
    reach: Zone = Zone.ENGAGED
    defence: Domain = Domain.COMBAT
    weakness: Domain | None = None
    """A domain that attacks it as well as Combat does."""
    failure: Phrases
    reward: Phrases = ()


class Item(Row, frozen=True, kw_only=True):
    durability: Annotated[int, Meta(ge=1, le=20)] = 3
    effect: Phrases = ()

    @property
    def stacks(self) -> bool:
        """Whether its Durability is a count, so that two small heaps make one."""
        return self.id == SUPPLIES or MATERIAL in self.tags


class Trait(Row, frozen=True, kw_only=True):
    """A Knack, a Scar or a tag."""

    effect: Phrases = ()


class Project(Row, frozen=True, kw_only=True):
    needs: tuple[str, ...] = ()
    cost: Phrases = ()
    domains: Annotated[tuple[Domain, ...], Meta(min_length=1)]
    tn: TargetNumber
    checks: Annotated[int, Meta(ge=1, le=9)] = 1
    failure: Phrases = ("lose 1 stamina",)
    effect: Phrases = ()


class Recipe(Row, frozen=True, kw_only=True):
    project: str
    cost: Phrases
    domain: Domain
    tn: TargetNumber
    failure: Phrases = ("lose 1 focus",)
    reward: Phrases


class NightEvent(Row, frozen=True, kw_only=True):
    pressure: Annotated[int, Meta(ge=0, le=12)] = 0
    """The least Pressure at which it is drawn."""
    effect: Phrases = ()


_TAGGED = {"tags": "tags"}

BACKGROUNDS = ContentTable(
    "backgrounds", "Backgrounds", Background, unique=("card",), refers={**_TAGGED, "gear": "items"}
)
LOCATIONS = ContentTable("locations", "Locations", Location, refers=_TAGGED)
OBSTACLES = ContentTable("obstacles", "Obstacles", Obstacle, refers=_TAGGED)
ENEMIES = ContentTable("enemies", "Enemies", Enemy, refers=_TAGGED)
ITEMS = ContentTable("items", "Items", Item, refers=_TAGGED)
KNACKS = ContentTable("knacks", "Knacks", Trait, refers=_TAGGED)
SCARS = ContentTable("scars", "Scars", Trait, refers=_TAGGED)
PROJECTS = ContentTable("projects", "Projects", Project, refers={**_TAGGED, "needs": "projects"})
RECIPES = ContentTable("recipes", "Recipes", Recipe, refers={**_TAGGED, "project": "projects"})
EVENTS = ContentTable("events", "Night events", NightEvent, refers=_TAGGED)
TAGS = ContentTable("tags", "Tags", Trait)

TABLES = (BACKGROUNDS, LOCATIONS, OBSTACLES, ENEMIES, ITEMS, KNACKS, SCARS, PROJECTS, RECIPES, EVENTS, TAGS)
