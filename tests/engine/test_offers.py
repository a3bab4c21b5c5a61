from random import Random

import pytest

from smallhours.engine import Args, Flag, Illegal, Malformed, Many, Number, Offer, Option, Text, choice
from smallhours.engine.bots import random_bot

OPTIONS = tuple(Option(value, str(value)) for value in (1, 0, "c"))
FIELDS = (
    choice("one", "One", OPTIONS),
    Many("some", "Some", OPTIONS, (1,), 1, 2),
    Number("count", "Count", 3, 2, 4),
    Text("words", "Words", "A suggestion", longest=5),
    Text("note", "Note", "None", multiline=True, blank=True),
    Flag("sure", "Sure"),
)


def test_what_is_left_out_of_an_answer_takes_its_default():
    args = Args(FIELDS, {})
    assert (args.number("one"), args.numbers("some"), args.text("note"), args.flag("sure")) == (1, (1,), "None", False)
    assert "count" in args
    assert "other" not in args
    assert [choice("one", "One", OPTIONS, default).default for default in (None, 0)] == [1, 0]


@pytest.mark.parametrize(
    ("name", "given", "read"),
    [
        ("one", "c", "c"),
        ("some", [0], (0,)),
        ("some", ["c", 1], ("c", 1)),
        ("count", 2, 2),
        ("count", 4, 4),
        ("words", " a\nb ", "a b"),
        ("words", " ", "A suggestion"),
        ("words", "A suggestion", "A suggestion"),
        ("note", " ", ""),
        ("note", "a\nb", "a\nb"),
        ("sure", True, True),
    ],
)
def test_an_answer_within_its_field_is_taken(name, given, read):
    assert Args(FIELDS, {name: given}).values[name] == read


@pytest.mark.parametrize(
    ("name", "given", "refusal", "why"),
    [
        ("one", "1", Illegal, "not one of the choices"),
        ("one", True, Malformed, "value of one of its choices"),
        ("one", 1.0, Malformed, "value of one of its choices"),
        ("some", "c", Malformed, "takes a list"),
        ("some", [], Illegal, "1 to 2 choices, not 0"),
        ("some", [1, 0, "c"], Illegal, "1 to 2 choices, not 3"),
        ("some", [1, 1], Illegal, "twice"),
        ("some", [2], Illegal, "not one of the choices"),
        ("count", 1, Illegal, "from 2 to 4, not 1"),
        ("count", 5, Illegal, "from 2 to 4, not 5"),
        ("count", True, Malformed, "whole number"),
        ("words", 1, Malformed, "takes text"),
        ("words", "sixsix", Malformed, "the most is 5"),
        ("sure", 1, Malformed, "true or false"),
        ("other", 1, Malformed, "no field 'other' here: it takes one, some"),
    ],
)
def test_an_answer_outside_its_field_is_refused_with_what_would_be_right(name, given, refusal, why):
    with pytest.raises(refusal, match=why):
        Args(FIELDS, {name: given})


def test_an_offer_with_no_fields_takes_no_answers():
    with pytest.raises(Malformed, match="it takes none"):
        Args((), {"other": 1})


def test_an_offer_is_known_by_its_action_and_its_subject():
    assert [Offer("go", "Go").key, Offer("go", "Go", subject="north").key] == ["go", "go:north"]


def test_the_random_bot_tries_every_legal_value_and_seldom_what_is_not_due():
    offers = [Offer("aside", "Aside"), Offer("go", "Go", FIELDS, due=True), Offer("stay", "Stay", due=True)]
    rng = Random(1)
    answers = [random_bot(None, offers, rng) for _ in range(600)]
    given = [Args(FIELDS, args).values for offer, args in answers if offer.action == "go"]
    tried = {field.name: len({values[field.name] for values in given}) for field in FIELDS}
    assert tried == {"one": 3, "some": 9, "count": 3, "words": 1, "note": 1, "sure": 2}
    assert 5 < sum(offer.action == "aside" for offer, _ in answers) < 40
