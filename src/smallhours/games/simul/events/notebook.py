"""The storyteller's notebook, and each player's own notes. Nobody else is told of them."""

from msgspec.structs import replace

from smallhours.engine import Event, Line, Reader, Seat, isolate
from smallhours.games.simul.pages import Clue, Kind, Page, Scene
from smallhours.games.simul.state import Campaign


class AdventureAdded(Event, frozen=True, tag="adventure_added"):
    lasting = True
    id: str
    name: str

    def apply(self, state: Campaign) -> None:
        state.adventures = [*(other for other in state.adventures if other != self.id), self.id]

    def tell(self, state: Campaign, reader: Reader) -> Line | None:
        text = f"Added to the notebook: {isolate(self.name)}. The players have not been told."
        return Line(text, "note", private=True) if reader.among(state.storyteller) else None


class AdventuresDropped(Event, frozen=True, tag="adventures_dropped"):
    """Before the first game session, to make way for another. The storyteller's own pages stay."""

    def apply(self, state: Campaign) -> None:
        state.notebook = {key: page for key, page in state.notebook.items() if not page.source}
        state.title = state.pitch = state.picture = ""
        state.adventures, state.copied, state.leaf, state.opened, state.undecided = [], {}, 0, 0, False


class PageWritten(Event, frozen=True, tag="page_written"):
    kept = True
    page: Page
    revised: bool = False
    """Whether it is a later version from its pack, and not the storyteller's edit of the page."""

    def apply(self, state: Campaign) -> None:
        page, old = self.page, state.notebook.get(self.page.id)
        # It outlasts a rewind, which may take back the playing of the scene or the finding of the clue.
        if isinstance(page, Scene) and isinstance(old, Scene):
            page = replace(page, played=old.played)
        if isinstance(page, Clue) and isinstance(old, Clue):
            page = replace(page, found=old.found)
        if edited := not page.source or bool(old and not self.revised):
            state.authors[page.id] = state.storyteller
        if page.source:
            state.copied[page.key] = None if edited else page.checksum
        state.write(page)
        if isinstance(page, Scene) and state.scene and state.scene.id == page.id:
            state.scene = page
        if isinstance(page, Clue) and page.id in state.seen:
            state.seen[page.id] = page.public

    def tell(self, state: Campaign, reader: Reader) -> Line | None:
        author = state.authors.get(self.page.id, state.storyteller)
        # Opening the secrets leaves the notebook shut: the page may be a struck one that its author has got back.
        if self.page.source or self.page.key in state.struck or reader.seat != author:
            return None
        return Line(f"Saved in the notebook: “{isolate(self.page.name)}”.", "note", private=True)


class PageReclaimed(Event, frozen=True, tag="page_reclaimed"):
    """It is no longer set aside. A `PageWritten` follows."""

    index: int

    def apply(self, state: Campaign) -> None:
        del state.set_aside[self.index]


class PageErased(Event, frozen=True, tag="page_erased"):
    id: int

    def apply(self, state: Campaign) -> None:
        state.erase(self.id)


class PageMoved(Event, frozen=True, tag="page_moved"):
    id: int
    beside: int
    """The page whose place it takes, or 0 where it only changes game session."""
    session: int = 0

    def apply(self, state: Campaign) -> None:
        if isinstance(page := state.notebook[self.id], Scene):
            state.write(replace(page, session=self.session))
        order = list(state.notebook)
        order.insert(order.index(self.beside or self.id), order.pop(order.index(self.id)))
        state.notebook = {key: state.notebook[key] for key in order}


class NotebookTurned(Event, frozen=True, tag="notebook_turned"):
    aside = True
    shelf: Kind
    leaf: int
    opened: int

    def apply(self, state: Campaign) -> None:
        state.shelf, state.leaf, state.opened = self.shelf, self.leaf, self.opened


class SheetOpened(Event, frozen=True, tag="sheet_opened"):
    aside = True
    seat: Seat

    def apply(self, state: Campaign) -> None:
        state.reading = self.seat


class NotesWritten(Event, frozen=True, tag="notes_written"):
    kept = True
    seat: Seat
    text: str

    def apply(self, state: Campaign) -> None:
        state.notes[self.seat] = self.text
