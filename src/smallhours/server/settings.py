"""What an operator can set."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from smallhours.engine import Content

DEFAULT_PORT = 8421


@dataclass(frozen=True)
class Settings:
    host: str = "0.0.0.0"
    port: int | None = None
    """None takes the default, or another if that is taken."""
    data: Path | None = None
    database: str | None = None
    public_url: str | None = None
    contents: Mapping[str, Content] = field(default_factory=dict)
    """By game, where packs have changed what ships."""
    packs: tuple[str, ...] = ()
    rng: Random | None = None
    """Stands in for the system's randomness in tests."""
