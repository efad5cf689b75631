"""The one way to say no."""


class Refusal(Exception):
    """A request that can't be met. The message names the cause and, if there is one, the fix."""
