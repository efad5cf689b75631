"""An extension for each top-level command: read the options, call the game, return a card."""
