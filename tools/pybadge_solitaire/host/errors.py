"""The one error that the command reports as a line of text."""


class UserError(Exception):
    """Something that the user can put right. The message names the cause and the place."""
