"""A server's game: what is in it, and who may change it."""
