import pytest

from smallhours.engine import Malformed, Reader, clean, clean_name, counted, isolate, listing, nearest
from smallhours.engine.text import unknown


def test_typed_text_is_trimmed_and_keeps_its_lines_only_where_they_are_wanted():
    typed = " a\tb\r\n\u2068c\u2069 "
    assert clean(typed, "It", longest=5) == "a b c"
    assert clean(typed, "It", longest=5, multiline=True) == "a b\nc"


@pytest.mark.parametrize(
    ("typed", "why"),
    [("sixsix", "6 characters long; the most is 5"), ("a\x1b", "001B"), ("a\u202eb", "202E"), ("\ud800", "D800")],
)
def test_text_that_cannot_be_shown_is_refused_with_the_cause(typed, why):
    with pytest.raises(Malformed, match=why):
        clean(typed, "It", longest=5)


@pytest.mark.parametrize("name", ["Ann Lee", "李", "7", "?", "🦊", "x" * 30])
def test_a_name_may_be_in_any_script(name):
    assert clean_name(f" {name.replace(' ', '  ')}\n") == name


@pytest.mark.parametrize(
    ("name", "why"), [("", "visible"), ("\u3164\u200b", "visible"), ("a\nb", "one line"), ("x" * 31, "most is 30")]
)
def test_a_name_is_one_short_visible_line(name, why):
    with pytest.raises(Malformed, match=why):
        clean_name(name)


def test_only_right_to_left_words_are_fenced_off():
    assert [isolate(name) for name in ("Ann", "Zoë", "נועה")] == ["Ann", "Zoë", "\u2068נועה\u2069"]
    assert Reader(None, {1: "נועה"}).name(1) == isolate("נועה")


def test_a_secret_is_read_by_its_owners_alone_until_secrets_are_opened():
    assert [Reader(seat, {}).among(1, None) for seat in (1, 2, None)] == [True, False, False]
    assert Reader(None, {}, secrets_open=True).among(1)


def test_lists_and_numbers_read_as_english():
    assert [listing("abc"[:size]) for size in range(4)] == ["", "a", "a and b", "a, b and c"]
    assert [counted(number, "card") for number in range(3)] == ["0 cards", "1 card", "2 cards"]
    assert counted(2, "die", "dice") == "2 dice"


def test_an_unknown_name_is_answered_with_the_nearest_or_with_the_choices():
    assert nearest("SIMLU", ["Holdout", "Simul"]) == "Simul"
    assert unknown("game", "simlu", ["simul"]).message == "There is no game 'simlu'. Did you mean 'simul'?"
    assert unknown("game", "x", ["a", "b"]).message == "There is no game 'x'. Choose from a or b."
    refusal = unknown("saved game", "x", [])
    assert (refusal.message, refusal.code) == ("There is no saved game 'x'.", "unknown_saved_game")
