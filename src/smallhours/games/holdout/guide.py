"""Teaching as the game goes: the goal, the rule that matters now, and the line at the top of every screen."""

from functools import lru_cache
from typing import Literal, TypeAlias

from smallhours.engine import Content, Context, Waiting, counted, listing
from smallhours.games.holdout import prices, projects
from smallhours.games.holdout.pressure import strength
from smallhours.games.holdout.standing import lit
from smallhours.games.holdout.state import Base, EnemyPhase, Ordering, PlayerPhase, State, Survivor
from smallhours.games.holdout.tables import PROJECTS
from smallhours.games.holdout.view import Deed, Goal, Milestone, Tip

Stage: TypeAlias = Literal["building", "besieged", "won"]

ENDINGS = {
    "rescued": "The beacon holds. Out in the dark, an engine answers it, and the boats come in on the tide.",
    "dead": "Nobody is left to keep the log. The sea will tidy up.",
    "drowned": "The sea comes back in the small hours, and no boat knows where to look.",
}

# By the action that each teaches, in the order in which they are worth knowing.
_TIPS = {
    "create": "Your card gave you a trade and its gear. Put one point into a domain: every check starts from one.",
    "defend": "Defence costs no AP. Pay to be sure, or trust the cards and risk the enemy's Failure Effect.",
    "order": "The enemies act one by one, in the order that you choose. The order given is usually fine.",
    "attack": "One attack a round, after any moves; then the enemies act. You can always Concede and fall back.",
    "overcome": "There are no dice. If your sum meets the TN you succeed: push or use an item to be sure. "
    "Fall short and a card decides: an ace or a face card saves you, and a 2 leaves a Scar.",
    "found": "This is Shelter. Clear its obstacles and it can be your Base, where you build the beacon.",
    "explore": f"Each day gives you AP to spend. Explore for {prices.EXPLORE_AP}: the terrain says what to expect. "
    "Rooftops mean Shelter.",
    "work": f"Project Work takes {prices.PROJECT_AP} AP a check, so get home with AP to spare, and push to be sure.",
    "forage": f"Foraging takes {prices.FORAGE_AP} AP, and a place yields less each time. You eat 1 Supply every night.",
    "heal": f"Each Wound takes {prices.AP_A_WOUND} AP from your day, and the fourth kills.",
    "rest": "When you have done enough, Rest. Sleep under Shelter if you can: it restores twice as much.",
}
TAUGHT = frozenset(_TIPS)
_SHOWN = {action: Tip(action, text) for action, text in _TIPS.items()}
_NOT_YET = "A Base needs"


def tip_for(deeds: tuple[Deed, ...], learned: frozenset[str]) -> Tip | None:
    live = {d.action for d in deeds if not d.why or (d.action == "found" and not d.why.startswith(_NOT_YET))}
    live -= learned
    return next((tip for action, tip in _SHOWN.items() if action in live), None) if live else None


@lru_cache(maxsize=256)
def goal(content: Content, base: Base | None, days_left: int | None, level: int, stage: Stage) -> Goal:
    """`days_left` counts today, and is None in an endless game."""
    won = stage == "won"
    line, built = projects.vital(content), base.built if base else ()
    steps = (
        Milestone("Make a Base", base is not None),
        *(Milestone(content[PROJECTS][project].name, project in built) for project in line),
        Milestone("Hold the last raid", won),
    )
    if won:
        return Goal("The boats have come.", steps)
    if stage == "besieged":
        return Goal("This is the last raid. Fell them all, and the boats will come.", steps)
    if base is None:
        text = "Find Shelter, clear its obstacles and make it your Base."
    elif lit(content, built):
        return Goal("The beacon is lit. Be at the Base when night falls, and hold the raid that it draws.", steps)
    else:
        names = [row.name for row in projects.unlocked(content, built) if row.id in line]
        text = f"Build toward the beacon: {listing(names, 'or')}."
        if sum(project not in built for project in line) == 1:
            text = f"Build {names[0]}. Lit today, it would draw a raid of strength {strength(level, beacon=True)}."
    if days_left is None:
        return Goal(text, steps)
    return Goal(f"{text} The sea returns {'tonight' if days_left <= 1 else 'in ' + counted(days_left, 'day')}.", steps)


def _awaited(state: State, one: Survivor) -> bool:
    if one.status == "new" or (one.afoot and len(one.knacks) > prices.MOST_KNACKS):
        return True
    if one.status != "up":
        return False
    if (fight := state.places[one.at].fight) is None:
        return True
    match fight.phase:
        case PlayerPhase(done):
            return one.who not in done
        case Ordering():
            return True
        case EnemyPhase(targets=targets):
            return targets[:1] == (one.who,)


def waiting(state: State, context: Context, percent: int) -> Waiting:
    if state.end:
        return Waiting((), ENDINGS[state.end.how])
    awaited = [one for one in state.survivors.values() if _awaited(state, one)]
    if new := [one for one in awaited if one.status == "new"]:
        return Waiting.on(context, dict.fromkeys(one.seat for one in new), "make a survivor")
    fighting = [one for one in awaited if state.places[one.at].fight]
    seats = dict.fromkeys(one.seat for one in fighting or awaited)
    line = Waiting.on(context, seats, "fight" if fighting else f"spend day {state.day}, then Rest")
    # The odds change with every draw, so in an offer they would make it stale. Here a terminal shows them too.
    odds = f"A card saves {percent}%."
    return Waiting(line.seats, f"{line.headline} {odds}", f"{line.yours} {odds}")
