from html import unescape

import pytest
from markdown_it import MarkdownIt

from smallhours.archive.story_export import Story
from smallhours.archive.tale import tale_of
from smallhours.engine import Line, Moment
from smallhours.games import game_named
from smallhours.table.story import PAGE
from tests.support.tables import Evening, Tally


def test_a_story_holds_what_its_reader_may_know_from_first_line_to_last():
    evening = Evening()
    evening.do(2, "draw")
    secret = evening.told(2)[-1]
    for _ in range(150):
        evening.do(1, "add")
    evening.do(1, "table.undo")
    for write in (Story.markdown, Story.html):
        stories = {seat: write(Story(evening.table, seat, evening.records)) for seat in (None, 1, 2)}
        assert [seat for seat, story in stories.items() if secret in story] == [2]
        assert "Ann sits down" in stories[None]
        assert "is 149" in stories[None]
        assert "is 150" not in stories[None]


def test_many_private_moves_do_not_push_the_story_out_of_a_snapshot():
    evening = Evening()
    evening.do(1, "add", by=5)
    for _ in range(3 * PAGE):
        evening.do(1, "table.whisper", to=2, text="Psst")
    onlooker, whisperer = evening.table.snapshot(3), evening.table.snapshot(1)
    assert (onlooker.chronicle[-1].text, onlooker.older) == ("The total is 5.", None)
    assert (len(whisperer.chronicle), whisperer.older) == (PAGE, evening.table.version - PAGE + 1)


@pytest.mark.parametrize("said", ["<script>x()</script>", "[a](b) *c* `d` &amp;", "a\n\n# b\n- c", "![](x)"])
def test_what_players_typed_stays_text(said):
    evening = Evening()
    evening.do(1, "table.rename", name="1. <i>")
    evening.do(1, "table.say", text=said)
    story = Story(evening.table, None, evening.records)
    for page in (story.html(), MarkdownIt().render(story.markdown())):
        assert not any(tag in page for tag in ("<script", "<i>", "<a ", "<img", "<li", "<code"))
        assert " ".join(f"1. <i>: {said}".split()) in " ".join(unescape(page).split())


def test_the_tale_has_the_players_words_and_none_of_the_bookkeeping(monkeypatch):
    monkeypatch.setattr(Tally, "interlude", lambda self, state: "half-time" if state.total == 5 else None)
    evening = Evening()
    evening.do(1, "table.describe", text="The lamp went out.")
    assert not evening.offer(2, "table.remember")
    evening.do(1, "add", by=5)
    evening.do(2, "table.remember", text="The quiet.")
    evening.do(3, "table.remember")
    assert [seat for seat in (1, 2, 3) if evening.offer(seat, "table.remember")] == [1]
    tale = Story(evening.table, None, evening.records, workings=False).markdown().split("\n\n")[2:-2]
    assert tale == ["The total is 0.", "> The lamp went out.", "The total is 5.", "> Bo will remember: The quiet."]


def test_the_tale_runs_lines_into_paragraphs_and_shows_each_picture_once():
    lines = [
        Line("Nothing happens", "chapter"),
        Line("Ten o'clock", "chapter", picture="bar"),
        Line("A knock."),
        Line("6 against 10.", "result", tale="Ann gets away."),
        Line("Bo has 3 cards.", "note"),
        Line("The bar again.", picture="bar", tale=""),
        Line("Bo faces it.", tale="", opens=True),
        Line("Bo trips."),
        Line("It limps.", moment=Moment("reveal", "A clue"), opens=False),
        Line("Bo dies.", "grim", moment=Moment("death", "Bo", picture="bar")),
    ]
    told = [Line("A knock. Ann gets away."), Line("Bo trips. It limps."), Line("Bo dies.", "grim")]
    assert tale_of(lines) == [lines[1], *told]


@pytest.mark.parametrize("picture", ["../cover", "../../../../web/icon", 'x" onerror="y', "nothing", "upload:1"])
def test_a_picture_that_is_not_one_of_the_games_own_is_left_out(picture, monkeypatch):
    evening, look = Evening(game_named("night-out")), [Line("Look.", picture=picture)]
    monkeypatch.setattr(type(evening.table.game), "retell", lambda game, state, events, reader: [look] * len(events))
    story = Story(evening.table, None, evening.records, workings=False)
    assert "Look." in story.html()
    assert "<img" not in story.html().partition("<main>")[2]
    assert "![" not in story.markdown()


def test_words_about_an_outcome_that_was_rewound_stay_in_the_story_and_leave_the_tale():
    evening = Evening(game_named("night-out"))
    for words in ("We run.", "We fall."):
        assert evening.step()
        evening.do(2, "table.describe", text=words)
    evening.do(1, "table.rewind")
    evening.agree(2, 3)
    story, tale = (Story(evening.table, None, evening.records, workings=on).markdown() for on in (True, False))
    assert ("We fall." in story, "We fall." in tale, "We run." in tale) == (True, False, True)
