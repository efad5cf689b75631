"""A fight from first tick to last. It runs the same at the table and in a forecast."""
