"""What every event of a night can do: enter itself in the books, and be told."""

from smallhours.engine import Event, Line, Reader, Seat
from smallhours.games.night_out.state import Night


class NightEvent(Event, frozen=True):
    def apply(self, night: Night) -> None:
        """Keep the books. An event that is only for the chronicle keeps none."""

    def tell(self, night: Night, reader: Reader) -> Line | None:
        return None


def confided(text: str, reader: Reader, knower: Seat | None) -> Line | None:
    """A note for one seat alone, or for everyone where there is no such seat."""
    if knower is None:
        return Line(text)
    return Line(text, "note", private=True) if reader.among(knower) else None
