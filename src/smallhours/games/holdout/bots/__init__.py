"""Bots that play from a seat's view and offers: a careful one, and two that differ from it only in when they push."""

from collections.abc import Mapping

from smallhours.engine import Bot
from smallhours.games.holdout.bots.player import Player

BOTS: Mapping[str, Bot] = {
    "careful": Player("careful"),
    "always-push": Player("always"),
    "never-push": Player("never"),
}
