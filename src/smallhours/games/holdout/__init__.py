"""Holdout: cooperative survival horror on the bed of a sea that has gone out. Private."""

from smallhours.games.holdout.game import Holdout

GAME = Holdout()
