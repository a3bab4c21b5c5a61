"""Safety in Numbers: a large cast, one disaster, and a coin each."""

from smallhours.games.safety_in_numbers.game import SafetyInNumbers

GAME = SafetyInNumbers()
