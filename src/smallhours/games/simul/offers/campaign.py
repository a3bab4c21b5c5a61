"""Offers about the campaign: the lobby, who is here, and what the storyteller does between game sessions."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from smallhours.engine import Context, Field, Flag, Many, Number, Offer, Option, Seat, Text, choice, counted
from smallhours.games.simul.character import AVERAGE, HIGHEST
from smallhours.games.simul.offers.fields import LONG_TEXT, TELLING_LENGTH, TITLE_LENGTH, line, options, prose, who
from smallhours.games.simul.rules import adventures, notebook, scenes, sessions
from smallhours.games.simul.schema import ADVENTURES, STARTER
from smallhours.games.simul.state import Campaign, HouseRules
from smallhours.games.simul.us_vs_them.measures import DICE

STEP_AWAY = Offer("step_away", "Step away from the table", hint="Nobody will wait for you. Your character keeps.")
COME_BACK = Offer("come_back", "I'm back")
FINISH_LEVELLING = Offer("finish_levelling", "Carry on without waiting", hint="Level-ups not yet taken will keep.")
_CLOSE = Offer(
    "close_campaign",
    "Close the campaign",
    (Text("text", "Last words", "And there the story ends.", TELLING_LENGTH, multiline=True),),
    due=True,
    hint="To stop for tonight, just leave: everything keeps.",
    warning="This ends the campaign, and its notebook can then only be read.",
    confirm=True,
    people_only=True,
)
_TAKE_OVER = Offer(
    "take_over",
    "Take over the story",
    hint="You become the storyteller and read the notebook, secrets and all. Your character keeps.",
    confirm=True,
    people_only=True,
)
_SUGGESTED_EXTRAS = ("Sanity", "Preparedness", "Standing")


def lobby_options(names: Mapping[Seat, str]) -> tuple[Field, ...]:
    return (
        choice("storyteller", "Storyteller", options({0: "The host", **names})),
        Flag("adventure", "Begin with a ready-made adventure", True),
        *_house_rules(HouseRules()),
    )


def _house_rules(rules: HouseRules) -> tuple[Field, ...]:
    return (
        Many("dice", "Dice in use", tuple(Option(die, f"d{die}") for die in DICE), rules.dice, 1, len(DICE)),
        Flag("d100", "Contests may use d100", rules.d100),
        Flag("catch_up", "The lowest total levels up twice", rules.catch_up),
    )


def between_sessions(state: Campaign, context: Context) -> Iterator[Offer]:
    ready, played = not sessions.without_character(state), state.session
    # A bot that has told one evening's story leaves it to people to say when the next one is.
    label, about = f"Begin game session {played + 1}", f"session {played}"
    recap = (prose("recap", "Last time, to read aloud", sessions.recap(state), LONG_TEXT),) if played else ()
    begin = [
        Offer(
            "begin_session",
            label,
            recap,
            ready and not state.undecided,
            moment=played,
            about=about,
            people_only=played > 0,
        )
    ]
    if not played and (ready_made := context.content.drawable(ADVENTURES)):
        names = {row.id: row.name for row in sorted(ready_made, key=lambda row: row.id == STARTER)} | {
            "": "None: a story of our own"
        }
        field, hint = choice("adventure", "Adventure", options(names)), "The players see only its title and opening."
        edited = any(page.source and key in state.authors for key, page in state.notebook.items())
        lost = "Your changes to the pages of this one are lost." if edited else ""
        yield Offer(
            "choose_adventure",
            "Choose another adventure" if state.adventures else "Choose the adventure",
            (field,),
            state.undecided,
            hint=hint,
            warning=lost,
            confirm=edited,
        )
    close = [replace(_CLOSE, about=about)] if played else []
    # With nothing left prepared, whoever always takes the first way on must come to an end.
    yield from begin + close if scenes.upcoming(state, context.content) else close + begin
    title = line("title", "Title", state.title or "A story of our own", TITLE_LENGTH, saved=bool(state.title))
    page = title, prose("pitch", "The story so far", state.pitch)
    yield Offer("name_campaign", "Write the title page", page, about=f"{about}, {state.title}")
    yield Offer("set_house_rules", "Change the house rules", context.cached("rules", _house_rules, state.rules))
    if len(state.extras) < sessions.MOST_EXTRAS:
        used = {name.casefold() for name in state.characteristics}
        name = next(name for name in _SUGGESTED_EXTRAS if name.casefold() not in used)
        fields = Text("name", "Name", name, 16), Number("level", "Everyone starts at", AVERAGE, 1, HIGHEST)
        hint = "It stands outside the 40 points."
        yield Offer("add_characteristic", "Add a characteristic", fields, hint=hint, about=f"extra {len(state.extras)}")


def later_part(state: Campaign, context: Context) -> list[Offer]:
    def make(begun: list[str], copied: dict[str, int | None]) -> list[Offer]:
        revised, fresh = [], []
        for row in context.content.drawable(ADVENTURES):
            if row.id not in begun:
                fresh.append(Option(row.id, row.name))
            elif count := len(adventures.news(row, context.content, copied)):
                revised.append(Option(row.id, row.name, f"Take in {counted(count, 'new or changed page')}"))
        if not (parts := [*revised, *sorted(fresh, key=lambda part: part.value == STARTER)]):
            return []
        hint = "Its pages go into your notebook, after the rest. The players are not told."
        field = choice("adventure", "Adventure", parts)
        return [Offer("prepare", "Add a later part", (field,), hint=hint, about=f"part {len(begun) + 1}")]

    return context.cached("prepare", make, state.adventures, state.copied) if notebook.has_room(state, "scene") else []


def register(state: Campaign, context: Context) -> list[Offer]:
    def make(away: dict[Seat, bool]) -> Offer:
        field = choice("seat", "Player", (Option(seat, context.names[seat], "away" * away[seat]) for seat in away))
        hint = "Nobody waits for a player who is away."
        return Offer("mark_attendance", "Mark a player away, or back", (field,), hint=hint)

    seated = {seat: player.away for seat, player in state.players.items() if not player.left}
    return [context.cached("register", make, seated)] if seated else []


def hand_over(state: Campaign, context: Context) -> list[Offer]:
    def make(names: dict[Seat, str]) -> Offer:
        hint = "They get the notebook, secrets and all. You get to play."
        return Offer("hand_over", "Hand over the story", (who("The new storyteller", names),), hint=hint, confirm=True)

    names = {player.seat: context.names[player.seat] for player in state.present}
    return [context.cached("hand_over", make, names)] if names else []


def take_over(state: Campaign, context: Context) -> list[Offer]:
    """The notebook is full of spoilers, so it never passes to a player who has not asked for it."""
    if state.storyteller in context.absent:
        return [replace(_TAKE_OVER, due=True)]
    return [_TAKE_OVER] if state.storyteller in context.bots else []
