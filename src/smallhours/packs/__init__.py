"""Reading, checking and searching content. Private."""

from smallhours.packs.shipped import contents_for, folder_of, shipped, with_packs
from smallhours.packs.stored import freeze, thaw, uploads_named

__all__ = ["contents_for", "folder_of", "freeze", "shipped", "thaw", "uploads_named", "with_packs"]
