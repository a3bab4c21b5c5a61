"""Simulation and its reports."""

from smallhours.lab.failures import replay
from smallhours.lab.figures import Findings
from smallhours.lab.simulation import simulate

__all__ = ["Findings", "replay", "simulate"]
