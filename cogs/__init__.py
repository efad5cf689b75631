"""One file per family of commands: read the options, call the game, return a card."""
