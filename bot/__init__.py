"""A Discord dice bot for the tabletop game Alien Attack!!!"""
