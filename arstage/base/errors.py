"""The one kind of error that users see."""


class ArstageError(Exception):
    """A fault that the user can put right. The message names the cause and the remedy in plain words."""
