"""The games that /game starts, each in some of a server's channels."""
