"""The exceptions. Their kinds are the command line's exit statuses, and so are their messages."""


class Error(Exception):
    """Any reason why a call gave no answer."""


class CheckError(Error):
    """A move is illegal, or a record or a proof is wrong."""


class InputError(Error, ValueError):
    """An argument or a file cannot be used."""


class LimitError(Error):
    """A job is too large to start. One that is stopped midway gives an unknown result instead."""
