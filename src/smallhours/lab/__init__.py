"""Simulation and its reports. Only `simulate` is public."""

from smallhours.lab.simulation import simulate

__all__ = ["simulate"]
