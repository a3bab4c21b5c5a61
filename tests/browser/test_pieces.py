"""The nodes and pieces that every board is drawn with."""

import pytest

from smallhours.engine.cards import DECK_WITH_JOKERS


@pytest.fixture
def run(devices):
    """Runs a script with the kit in scope, and `draw(nodes)`, which redraws `root`."""

    def in_page(script, **options):
        page = devices.phone("/rules/simul", **options)
        return page.evaluate(
            f"""async () => {{
              const kit = await import("/static/web/kit.js");
              const {{ mount }} = await import("/static/web/dom.js");
              const {{ h, card }} = kit;
              const root = document.body.appendChild(document.createElement("div"));
              let nodes = null;
              const redraw = mount(root, () => nodes);
              const draw = async (next) => {{ nodes = next; redraw(); await null; }};
              {script}
            }}"""
        )

    return in_page


def test_every_card_has_its_own_face_and_name_and_leaves_no_trace_once_face_down(run):
    drawn = run(
        f"""const drawn = [];
        for (const code of {[str(card) for card in DECK_WITH_JOKERS]}) {{
          await draw(card(code));
          const face = [root.firstChild.getAttribute("aria-label"), root.firstChild.innerHTML];
          await draw(card(null));
          drawn.push([...face, root.innerHTML]);
        }}
        return drawn;"""
    )
    names, faces, backs = zip(*drawn, strict=True)
    assert list(names) == [card.words for card in DECK_WITH_JOKERS]
    assert len(set(faces)) == 53
    assert len(set(backs)) == 1


def test_a_reordered_row_keeps_its_focus_and_animation_and_an_occasion_plays_once(run):
    kept, replayed = run(
        """const row = (keys) => keys.map((key) => h("button", { key, enter: "roll", once: key }, key));
        await draw(row(["a", "b", "c"]));
        const c = root.lastChild;
        c.focus();
        const [animation] = c.getAnimations();
        await draw(row(["c", "d", "a"]));
        const kept = [root.textContent, document.activeElement === c, c.getAnimations().includes(animation)];
        await draw(row(["b", "e"]));
        return [kept, [...root.children].map((one) => one.getAnimations().length)];""",
        reduced_motion="no-preference",
    )
    assert kept == ["cda", True, True]
    assert replayed == [0, 1]


def test_with_reduced_motion_a_result_is_there_at_once(run):
    running = run(
        """const [turn, toss, roll] = ["turn", "toss", "roll"].map((enter) => ({ enter }));
        await draw([card("QH", turn), kit.coin("heads", toss), kit.die(20, 7, roll)]);
        return [root.querySelectorAll("[data-enter]").length, root.getAnimations({ subtree: true }).length];"""
    )
    assert running == [3, 0]
