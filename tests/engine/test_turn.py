from random import Random

import pytest

from smallhours.engine import DECK, Card, Content, Context, Turn
from smallhours.engine.chance import Ask, RandomChance


class Person:
    """Answers with what is in hand, and remembers what was asked together."""

    def __init__(self, *outcomes):
        self.outcomes = list(outcomes)
        self.asked = []

    def answer(self, asks):
        self.asked.append(asks)
        return [self.outcomes.pop(0) for _ in asks]


def turn_with(chance):
    return Turn([], Context(Content({}), {}), chance, list.append)


def test_an_event_is_applied_at_once_and_involves_no_chance():
    turn = turn_with(None)
    turn.emit("dawn")
    assert turn.events == turn.state == ["dawn"]
    assert not turn.consulted_chance


def test_the_rules_have_the_content_and_the_names_in_hand():
    context = Context(Content({}), {1: "Ann"})
    turn = Turn([], context, None, list.append)
    assert (turn.content, turn.context.name(1)) == (context.content, "Ann")


def test_coins_and_dice_thrown_together_are_asked_for_together():
    person = Person("heads", "tails", 3, 1)
    turn = turn_with(person)
    assert turn.tosses(("A", 1), ("B", None)) == [True, False]
    assert turn.rolls(3, ("C", 1), ("D", 2)) == [3, 1]
    assert person.asked == [
        [Ask("coin", "A", ("heads", "tails"), 1), Ask("coin", "B", ("heads", "tails"), None)],
        [Ask("die", "C", (1, 2, 3), 1), Ask("die", "D", (1, 2, 3), 2)],
    ]
    assert turn.consulted_chance


def test_one_toss_roll_or_draw_gives_one_result():
    turn = turn_with(Person("heads", 6, "QD"))
    assert (turn.toss("A"), turn.roll(6, "B")) == (True, 6)
    assert turn.draw(DECK, "C") is Card("QD")


def test_a_sample_repeats_nothing_and_stops_when_nothing_is_left():
    turn = turn_with(RandomChance(Random(1)))
    assert len(set(turn.sample("abcde", 3))) == 3
    assert sorted(turn.sample("abcde", 9)) == list("abcde")
    assert turn.consulted_chance


def test_the_generator_favours_no_face():
    rolls = turn_with(RandomChance(Random(1))).rolls(6, *[("A die", None)] * 3000)
    assert [rolls.count(face) for face in range(1, 7)] == pytest.approx([500] * 6, abs=70)
