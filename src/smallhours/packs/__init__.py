"""Reading, checking and searching content. Private."""

from smallhours.packs.shipped import folder_of, shipped
from smallhours.packs.stored import freeze, thaw

__all__ = ["folder_of", "freeze", "shipped", "thaw"]
