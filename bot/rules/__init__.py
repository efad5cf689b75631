"""The rules of the game, as pure functions: no Discord, no storage, no clock, no chance."""
