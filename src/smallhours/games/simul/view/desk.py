"""The storyteller's desk: the private side of the scene, and the notebook where it lies open."""

from msgspec import Struct
from msgspec.structs import replace

from smallhours.engine import Context, Seat, isolate
from smallhours.games.simul.pages import Clue, Handout, Kind, Note, Page, Person, Scene
from smallhours.games.simul.rules import harm, notebook, scenes
from smallhours.games.simul.state import Campaign, Contest, Gathering

_AT_HAND = 4


class Title(Struct, frozen=True):
    id: int
    name: str
    used: bool
    session: int
    """A scene's; otherwise 0."""


class Desk(Struct, frozen=True, kw_only=True):
    secret: str
    stakes: str
    festering: tuple[Seat, ...]
    exposed: tuple[Seat, ...]
    shelf: Kind
    leaf: int
    # The notebook is shut during a contest.
    clues: tuple[Clue, ...] = ()
    to_show: tuple[Person | Handout, ...] = ()
    leaves: int = 1
    titles: tuple[Title, ...] = ()
    opened: Page | None = None
    opened_in: str = ""
    """The scene that the open page belongs to, if any."""


def desk(state: Campaign, context: Context) -> Desk:
    plan = state.awaited_plan
    shut = Desk(
        secret=_briefing(state) if isinstance(state.phase, Gathering) else _secrets(state),
        stakes=plan.stakes if plan else "",
        festering=tuple(state.festering),
        exposed=harm.exposed(state),
        shelf=state.shelf,
        leaf=state.leaf + 1,
    )
    if isinstance(state.phase, Contest):
        return shut
    pages, opened = notebook.shelf(state, state.shelf), state.notebook.get(state.opened)
    scene = state.notebook.get(opened.scene) if isinstance(opened, Clue | Person | Handout) else None
    return replace(
        shut,
        clues=tuple(scenes.clues_here(state, context.content)[:_AT_HAND]),
        to_show=tuple(scenes.to_show_here(state, context.content)[:_AT_HAND]),
        leaves=notebook.leaves(pages),
        titles=tuple([_title(state, page) for page in notebook.leaf(state, pages)]),
        opened=opened,
        opened_in=scene.name if scene else "",
    )


def _title(state: Campaign, page: Page) -> Title:
    if isinstance(page, Scene):
        return Title(page.id, page.name, page.played, page.session)
    return Title(page.id, page.name, page.id in state.seen, 0)


def _secrets(state: Campaign) -> str:
    """The scene's, and those of the people who have been met in it."""
    met = (page for key in state.shown_here if isinstance(page := state.notebook.get(key), Person) and page.secret)
    secrets = state.scene.secret if state.scene else "", *(f"{isolate(one.name)}: {one.secret}" for one in met)
    return "\n\n".join(filter(None, secrets))


def _briefing(state: Campaign) -> str:
    """What is really going on in the latest adventures, to read while the players gather."""
    return "\n\n".join(note.text for note in state.pages(Note) if note.source in state.adventures[-2:])
