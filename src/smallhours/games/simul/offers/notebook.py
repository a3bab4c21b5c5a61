"""Offers for reading and writing the notebook."""

from collections.abc import Iterator

from smallhours.engine import Context, Field, Flag, Number, Offer, Text, choice, isolate
from smallhours.games.simul.character import CORE, HIGHEST
from smallhours.games.simul.offers.fields import (
    LONG_TEXT,
    PICTURE,
    TEXT_LENGTH,
    TITLE_LENGTH,
    line,
    options,
    prose,
    which,
    who,
)
from smallhours.games.simul.pages import LAST_SESSION, Adversary, Clue, Handout, Kind, Page, Person, Plan, Scene
from smallhours.games.simul.rules import framing, notebook
from smallhours.games.simul.schema import READ_ALOUD_LENGTH
from smallhours.games.simul.state import Campaign

_SHELVES = {
    "scene": "Scenes",
    "person": "People",
    "clue": "Clues",
    "handout": "Handouts",
    "adversary": "Adversaries",
    "note": "Notes",
}
_TEXTS: dict[Kind, tuple[str, int]] = {
    "scene": ("To read aloud", READ_ALOUD_LENGTH),
    "person": ("What the players see", TEXT_LENGTH),
    "handout": ("Its words, or a caption", LONG_TEXT),
    "adversary": ("Notes", TEXT_LENGTH),
    "clue": ("What they learn", TEXT_LENGTH),
    "note": ("Notes", LONG_TEXT),
}
_AS_WRITTEN = -1
"""The adversary that a scene was written with, which has no page of its own."""
_TURN_TO = choice("shelf", "Section", options(_SHELVES)), Number("leaf", "Leaf", 1, 1, 999)
_BROWSE = Offer("browse", "Turn to a section of the notebook", _TURN_TO)


def reading(state: Campaign, context: Context) -> Iterator[Offer]:
    """These outlast the campaign."""
    yield _BROWSE
    if titles := {page.id: page.name for page in notebook.leaf(state, notebook.shelf(state, state.shelf))}:
        yield context.cached("open_page", _open, titles)
    yield from _reclaim(state)
    if state.large and (names := {seat: p.character.name for seat, p in state.players.items() if p.character}):
        yield Offer("read_sheet", "Read a whole sheet", (who("Whose", names),))


def offers(state: Campaign, context: Context) -> Iterator[Offer]:
    yield from reading(state, context)
    if notebook.has_room(state, state.shelf):
        blank = notebook.blank(state)
        yield context.cached("write_page", _write, blank, _places(state, blank))
    if page := state.notebook.get(state.opened):
        yield from _opened(state, page)


def _reclaim(state: Campaign) -> Iterator[Offer]:
    """It names no page: the storyteller may be the one who laid the X-card."""
    own = [(n, page) for n, (seat, page) in enumerate(state.set_aside, 1) if seat == state.storyteller]
    if struck := {n: f"Struck {page.kind} {count}" for count, (n, page) in reversed([*enumerate(own, 1)])}:
        field, hint = choice("page", "Which, the latest first", options(struck)), "Only you will see it."
        yield Offer("reclaim_page", "Get back a page that the X-card struck", (field,), hint=hint, moment=len(own))


def _open(titles: dict[int, str]) -> Offer:
    return Offer("open_page", "Open a page of the notebook", (choice("page", "Page", options(titles)),))


def _write(blank: Page, places: dict[int, str]) -> Offer:
    return Offer("write_page", f"Write a new {blank.kind}", _fields(blank, places, saved=False), about=blank.kind)


def _opened(state: Campaign, page: Page) -> Iterator[Offer]:
    key, about = page.id, f"page {page.id}"
    yield Offer("edit_page", f"Edit this {page.kind}", _fields(page, _places(state, page)), moment=key, about=about)
    if isinstance(page, Scene):
        hint = "With nothing at stake, the scene has no contest."
        yield Offer("plan_scene", "Plan this scene", _plan(state, page), hint=hint, moment=key, about=about)
    if page.kind != "note":
        yield Offer("set_picture", f"Give this {page.kind} a picture", (PICTURE,), moment=key, about=about)
    for subject, label, by in (("earlier", "Move it earlier", -1), ("later", "Move it later", 1)):
        if notebook.moved(state, page, by):
            yield Offer("move_page", label, subject=subject, moment=key)
    hint = f"“{isolate(page.name)}” goes from the notebook."
    yield Offer("erase_page", f"Erase this {page.kind}", hint=hint, moment=key, confirm=True)


def _fields(page: Page, places: dict[int, str], *, saved: bool = True) -> tuple[Field, ...]:
    label, longest = _TEXTS[page.kind]
    fields: list[Field] = [
        line("name", "Name", page.name, TITLE_LENGTH, saved=saved),
        prose("text", label, page.text, longest),
    ]
    if isinstance(page, Scene | Person):
        fields.append(prose("secret", "For your eyes only", page.secret, LONG_TEXT))
    match page:
        case Scene():
            fields.append(Number("session", "Game session", page.session, 1, LAST_SESSION))
        case Adversary():
            fields += (Number(name.lower(), name, getattr(page, name.lower()), 1, HIGHEST) for name in CORE)
        case Clue() | Person() | Handout():
            fields.append(choice("scene", "In which scene", options(places), page.scene if page.scene in places else 0))
    return tuple(fields)


def _places(state: Campaign, page: Page) -> dict[int, str]:
    """The scenes that it could belong to: its own, this one, and those still to play."""
    if not isinstance(page, (Clue, Person, Handout)):
        return {}
    near = (scene for scene in state.running_order if scene.id in (page.scene, state.here) or not scene.played)
    return {0: "Anywhere"} | {scene.id: scene.name for scene in near}


def _plan(state: Campaign, scene: Scene) -> tuple[Field, ...]:
    plan, foes = scene.plan or Plan(stakes=""), {page.id: page.name for page in state.pages(Adversary)}
    against = 0
    if plan.adversary:
        against = page.id if (page := framing.page_of(state, plan.adversary)).id in foes else _AS_WRITTEN
        foes[against] = page.name
    return (
        prose("ideas", "Up to three things for players to try, one to a line", "\n".join(scene.ideas), TEXT_LENGTH),
        Text("stakes", "What is at stake", plan.stakes, max(len(plan.stakes), 120), blank=True, saved=True),
        which("Characteristic", state.characteristics, plan.characteristic, blank="Each chooses"),
        choice("adversary", "Against", options({0: "A hard task"} | foes), against),
        Number("count", "How many adversaries, or people that the task takes", plan.count, 1, 99),
        Flag("for_each", "That many for each character", plan.for_each),
        Number("harm", "Damage on a setback", plan.harm, 0, HIGHEST),
        prose("progress", "To say on progress", plan.progress),
        prose("setback", "To say on a setback", plan.setback),
    )
