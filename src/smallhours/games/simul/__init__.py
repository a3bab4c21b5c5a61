"""Simul: a campaign in which everyone acts at once, and Us-vs-Them, its way of choosing the dice."""

from smallhours.games.simul.game import Simul

GAME = Simul()
