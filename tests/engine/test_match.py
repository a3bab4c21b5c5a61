from random import Random

import pytest
from msgspec import Struct

from smallhours.engine import Content, Game, Illegal, Number, Offer, Timer, Waiting
from smallhours.engine.bots import bot_named, random_bot
from smallhours.engine.errors import Unknown
from smallhours.engine.match import DeadEnd, Match
from tests.support.play import NAMES


class Tally(Struct):
    said: list = []


class Counting(Game):
    """The host counts, and is only allowed to say 1. The others may heckle, and a bell rings after a minute."""

    state = Tally

    def options(self, names):
        return (Number("least", "Fewest players", 1, 1, 9),)

    def unready(self, setup):
        return "Too few." if len(setup.seats) < setup.options.number("least") else None

    def start(self, turn, setup):
        turn.emit(("host", setup.host))

    def offers(self, state, seat, context):
        if ("bell", "rang") in state.said:
            return []
        count = Offer("count", "Count", (Number("to", "To", 1, 1, 99),), due=True)
        return [count if seat == 4 else Offer("heckle", "Heckle")]

    def decide(self, turn, seat, offer, args):
        if "to" in args and args.number("to") != 1:
            raise Illegal("Only to one.")
        turn.emit((offer.action, seat))

    def apply(self, state, event):
        state.said.append(event)

    def timers(self, state):
        return [Timer("bell", 60, "Bell")]

    def expire(self, turn, timer):
        turn.emit((timer, "rang"))

    def over(self, state):
        return False

    def result(self, state):
        return None

    def view(self, state, seat, context):
        return seat

    def waiting(self, state, context):
        return Waiting((), "")

    def tell(self, state, event, reader):
        return None


def counting(seats=(4, 7), **options):
    return Match(Counting(), Content({}), dict(zip(seats, NAMES, strict=False)), None, options)


def eager(view, offers, rng):
    return offers[0], {}


def test_the_first_to_sit_is_the_host_and_an_unready_group_is_told_why():
    assert counting().events == [("host", 4)]
    with pytest.raises(Illegal, match="Too few"):
        counting(least=3)


@pytest.mark.parametrize("bot", [random_bot, eager])
def test_a_minute_runs_out_three_moves_after_it_is_first_seen_and_a_dead_end_is_reported(bot):
    match, rng = counting([4]), Random(1)
    for _ in range(4):
        match.step(bot, rng)
    assert match.events[1:] == [*[("count", 4)] * 4, ("bell", "rang")]
    assert match.moves == 4
    with pytest.raises(DeadEnd):
        match.step(bot, rng)


@pytest.mark.parametrize("seed", range(4))
def test_a_careful_bot_with_nothing_due_may_interrupt_first(seed):
    match = counting()
    match.step(eager, Random(seed))
    assert match.events[1:] == [("heckle", 7)]


@pytest.mark.parametrize("seed", range(4))
def test_random_play_finds_the_one_seat_that_can_move(seed):
    match = counting((1, 2, 4, 7))
    match.step(random_bot, Random(seed))
    assert match.moves == 1


def test_random_play_favours_no_seat():
    game, rng = Counting(), Random(1)
    game.offers, game.timers = lambda *_: [Offer("go", "Go", due=True)], lambda _: []
    match = Match(game, Content({}), {1: "Ann", 2: "Bo", 3: "Cy"}, None)
    for _ in range(300):
        match.step(random_bot, rng)
    assert [match.events.count(("go", seat)) for seat in match.seats] == pytest.approx([100] * 3, abs=25)


def test_those_who_are_waited_for_are_told_what_to_do():
    waiting = Waiting.on(counting().context, [4, 7], "set the scene")
    assert waiting == Waiting((4, 7), "Waiting for Ann and Bo to set the scene.", "Set the scene.")


def test_a_crowd_is_counted_and_not_named():
    waiting = Waiting.on(counting().context, range(4), "look over their sheets", "look over your sheet")
    assert waiting.headline == "Waiting for 4 players to look over their sheets."
    assert waiting.yours == "Look over your sheet."


def test_a_bot_that_hangs_back_is_asked_again():
    answers = iter([False, False, True])
    match = counting([4])
    match.step(lambda view, offers, rng: (offers[0], {}) if next(answers) else None, Random(1))
    assert match.events[1:] == [("count", 4)]


def test_every_game_has_the_random_bot():
    assert bot_named(Counting(), "random") is random_bot
    with pytest.raises(Unknown, match="Did you mean 'random'"):
        bot_named(Counting(), "randon")


def test_a_game_refuses_what_it_has_not_provided_for():
    match = counting()
    game, turn = match.game, match.turn()
    assert not game.admits(match.state)
    for attempt in (
        lambda: game.join(turn, 9),
        lambda: game.replace(turn),
        lambda: game.bring(turn, 4, {}),
        lambda: Game.expire(game, turn, "bell"),
    ):
        with pytest.raises(Illegal):
            attempt()
