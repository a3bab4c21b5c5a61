"""A seat at a table, in a terminal. Private."""
