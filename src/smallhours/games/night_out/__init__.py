"""That Night Out: nine hours, nine Threats, and a deck of cards. Private."""

from smallhours.games.night_out.game import NightOut

GAME = NightOut()
