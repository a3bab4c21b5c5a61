"""The standard deck. A card is its own code: `AS`, `10H`, `QD`; the jokers are `X1` and `X2`."""

from enum import StrEnum

_RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
_RANK_WORDS = ("ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king")
_JOKER_RANK = 14


class Suit(StrEnum):
    CLUBS = "clubs"
    DIAMONDS = "diamonds"
    SPADES = "spades"
    HEARTS = "hearts"

    @property
    def sign(self) -> str:
        return _SIGNS[self]


_SIGNS = {Suit.CLUBS: "♣", Suit.DIAMONDS: "♦", Suit.SPADES: "♠", Suit.HEARTS: "♥"}
_SUITS = {suit[0].upper(): suit for suit in Suit}


class Card(StrEnum):
    """Made from its code: `Card("QH")`."""

    _ignore_ = "code"
    for code in (*(rank + letter for letter in _SUITS for rank in _RANKS), "X1", "X2"):
        vars()[f"CARD_{code}"] = code

    suit: Suit | None
    """None for a joker."""
    rank: int
    """Ace 1 to king 13; a joker is 14."""
    words: str
    """As spoken: "queen of hearts"."""
    face: str
    """As printed: "Q♥"."""

    def __init__(self, code: str) -> None:
        self.suit = _SUITS.get(code[-1])
        self.rank = _RANKS.index(code[:-1]) + 1 if self.suit else _JOKER_RANK
        self.words = f"{_RANK_WORDS[self.rank - 1]} of {self.suit}" if self.suit else "joker"
        self.face = code[:-1] + self.suit.sign if self.suit else "Joker"

    def counts_as(self, suit: Suit) -> bool:
        """A joker counts as every suit."""
        return self.suit is None or self.suit is suit


DECK_WITH_JOKERS: tuple[Card, ...] = tuple(Card)
DECK: tuple[Card, ...] = DECK_WITH_JOKERS[:52]
