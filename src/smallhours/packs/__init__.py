"""Reading, checking and searching content. Private."""

from smallhours.packs.shipped import contents_for, folder_of, shipped, with_packs
from smallhours.packs.stored import freeze, thaw

__all__ = ["contents_for", "folder_of", "freeze", "shipped", "thaw", "with_packs"]
