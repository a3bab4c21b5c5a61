"""All that a seat may do, phase by phase."""

from smallhours.engine import Context, Offer, Seat
from smallhours.games.simul.offers import campaign, characters, contests, harm, notebook, scenes
from smallhours.games.simul.state import Campaign, Closed, Contest, Framing, Gathering, Levelling, Player, Talking


def offers(state: Campaign, seat: Seat, context: Context) -> list[Offer]:
    if isinstance(state.phase, Closed):
        return _afterwards(state, seat, context)
    if seat == state.storyteller:
        found = [*characters.votes(state, seat, context), *_storyteller(state, context)]
        found += campaign.register(state, context)
    elif player := state.players.get(seat):
        found = [campaign.COME_BACK] if player.away else _player(state, player, context)
        found += _notes(state, seat, context), *campaign.take_over(state, context)
    else:
        return []
    return [offer for offer in found if offer.due] + [offer for offer in found if not offer.due]


def _afterwards(state: Campaign, seat: Seat, context: Context) -> list[Offer]:
    """A player may be in the middle of a note when the campaign closes."""
    if seat == state.storyteller:
        return [*notebook.reading(state, context)]
    return [_notes(state, seat, context)] if seat in state.players else []


def _notes(state: Campaign, seat: Seat, context: Context) -> Offer:
    return context.cached(("notes", seat), characters.notes, state.notes.get(seat, ""))


def _storyteller(state: Campaign, context: Context) -> list[Offer]:
    if isinstance(state.phase, Contest):
        return contests.for_storyteller(state, context)
    if isinstance(state.phase, Levelling):
        return [campaign.FINISH_LEVELLING, *notebook.offers(state, context)]
    if isinstance(state.phase, Gathering):
        found = [*campaign.between_sessions(state, context), *harm.wounds(state, context)]
    else:
        found = [*scenes.for_storyteller(state, context), *harm.luck(state, context)]
    found += campaign.later_part(state, context)
    return [*found, *campaign.hand_over(state, context), *notebook.offers(state, context)]


def _player(state: Campaign, player: Player, context: Context) -> list[Offer]:
    phase = state.phase
    found = scenes.for_player(state, player, context) if isinstance(phase, Talking | Framing) else []
    if isinstance(phase, Contest):
        found += contests.for_player(state, player, context)
    elif player.steps:
        found += characters.level_ups(player, due=not isinstance(phase, Talking))
    found += characters.votes(state, player.seat, context)
    return [*found, *characters.own(state, player, context), campaign.STEP_AWAY]
