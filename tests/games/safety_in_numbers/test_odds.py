"""The odds that are shown, against icepool and against every way that the rules can really go."""

from collections import Counter
from copy import copy
from fractions import Fraction
from itertools import product

import icepool
import msgspec
import pytest

from smallhours.engine.chance import HEADS, TAILS
from smallhours.games.safety_in_numbers.state import Standing, State
from tests.games.safety_in_numbers.scenes import ANN, Story

TOSS = icepool.coin(1, 2)
RISKY = TOSS.if_else("succeeds", "dies")
DICE = {"elementary": TOSS.if_else("succeeds", "fails"), "tricky": TOSS.if_else("succeeds", RISKY), "risky": RISKY}
ATTACK = TOSS.if_else(TOSS.if_else("nobody", "defender"), "attacker")


def shown(table):
    members = table.view(None).scene.members
    return [{name: Fraction(*ratio) for name, ratio in msgspec.structs.asdict(one.odds).items()} for one in members]


@pytest.mark.parametrize(
    ("level", "succeeds", "dies"), [("elementary", "1/2", "0"), ("tricky", "3/4", "1/4"), ("risky", "1/2", "1/2")]
)
def test_the_odds_of_each_level_agree_with_icepool(level, succeeds, dies):
    table = Story({"Nurse": 1}, {"Cook": 1})
    table.attempt("Nurse", level)
    (odds,) = shown(table)
    assert odds["succeeds"] == DICE[level].probability("succeeds") == Fraction(succeeds)
    assert odds["dies"] == DICE[level].probability("dies") == Fraction(dies)


def test_the_odds_of_an_attack_agree_with_icepool():
    table = Story({"Nurse": 1}, {"Cook": 1})
    table.attack("Nurse", "Cook")
    attacker, defender = shown(table)
    assert attacker["dies"] == ATTACK.probability("attacker") == Fraction(1, 2)
    assert defender["dies"] == ATTACK.probability("defender") == Fraction(1, 4)
    assert 1 - attacker["dies"] - defender["dies"] == ATTACK.probability("nobody") == Fraction(1, 4)


def test_the_odds_in_a_group_with_a_spare_coin_agree_with_icepool():
    table = Story({"Nurse": 1}, {"Cook": 2})
    table.attempt("Nurse", "tricky")
    table.join("Cook")
    nurse_dies = icepool.map(lambda nurse, cook: nurse == "dies" != cook, DICE["tricky"], DICE["tricky"])
    assert shown(table)[0]["dies"] == nurse_dies.probability(True) == Fraction(3, 16)


def played_out(table):
    """Each member's odds over every run of tosses, checking what is shown at each toss on the way."""
    if table.phase == "reckoning":
        table.let_stand()
    task = table.state.task
    if table.phase not in ("facing", "attacking", "defending"):
        return [outcome(task, member) for member in task.members]
    count = 1 if task.kind == "attack" else len(task.standing(Standing.TO_TOSS))
    odds = [dict.fromkeys(("succeeds", "dies", "pays"), 0) for _ in task.members]
    for sides in product((HEADS, TAILS), repeat=count):
        branch = copy(table)
        branch.state, branch.events = msgspec.json.decode(msgspec.json.encode(table.state), type=State), []
        branch.toss(*sides)
        for total, part in zip(odds, played_out(branch), strict=True):
            for name in total:
                total[name] += Fraction(part[name], 2**count)
    assert shown(table) == odds
    return odds


def outcome(task, member):
    succeeds = member.standing not in ("failed", "dead", "robbed")
    if task.kind == "attack" and member is task.lead:
        succeeds = task.members[1].standing in ("dead", "robbed")
    pays = member.standing == "robbed" or (member.standing == "paid" and task.kind != "attack")
    return Counter(succeeds=succeeds, dies=member.standing in ("dead", "gave-life"), pays=pays)


@pytest.mark.parametrize("level", DICE)
def test_the_odds_shown_for_a_group_are_what_the_rules_do(level):
    for (nurse, cook, pilot), expert in product(product((1, 2, 3), (1, 2), (1, 3)), (False, True)):
        table = Story({"Nurse": nurse, "Clerk": 1}, {"Cook": cook}, {"Pilot": pilot})
        table.attempt("Nurse", level)
        table.join("Cook", **({} if level == "risky" else {"expert": expert}))
        table.join("Pilot")
        assert shown(table) == played_out(table)


@pytest.mark.parametrize(("nurse", "cook", "deadly"), list(product((1, 2), (1, 2), (False, True))))
def test_the_odds_shown_for_an_attack_are_what_the_rules_do(nurse, cook, deadly):
    table = Story({"Nurse": nurse, "Clerk": 1}, {"Cook": cook})
    table.attack("Nurse", "Cook")
    if deadly:
        table.do(ANN, "spend" if nurse > 1 else "deadly")
    assert shown(table) == played_out(table)
