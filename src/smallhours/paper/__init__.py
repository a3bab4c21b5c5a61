"""The games in print: their manuals, and kits for playing on paper. Private."""
