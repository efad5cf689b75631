"""The real cogs in a simulated Discord, for trying the bot with no token."""
