import pytest

from smallhours.engine import DECK, DECK_WITH_JOKERS, Card, Suit


def test_the_deck_has_thirteen_ranks_in_each_suit_and_the_jokers_apart():
    assert sorted((card.suit, card.rank) for card in DECK) == sorted((s, r) for s in Suit for r in range(1, 14))
    assert (*DECK, "X1", "X2") == DECK_WITH_JOKERS


@pytest.mark.parametrize(
    ("code", "rank", "words", "face"),
    [
        ("AS", 1, "ace of spades", "A♠"),
        ("10H", 10, "ten of hearts", "10♥"),
        ("QD", 12, "queen of diamonds", "Q♦"),
        ("KC", 13, "king of clubs", "K♣"),
        ("X2", 14, "joker", "Joker"),
    ],
)
def test_a_card_is_made_from_its_code(code, rank, words, face):
    card = Card(code)
    assert (card.rank, card.words, card.face) == (rank, words, face)


def test_only_a_joker_counts_as_every_suit():
    assert [suit for suit in Suit if Card("7C").counts_as(suit)] == [Suit.CLUBS]
    assert all(Card("X1").counts_as(suit) for suit in Suit)
