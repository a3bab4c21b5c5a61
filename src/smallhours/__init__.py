"""Small Hours: a table for four story games. Only the names in `__all__` are public."""
