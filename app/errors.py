"""The errors that entry points show as a message, with no traceback."""


class SetupError(Exception):
    """Something that the operator must put right: a setting, a folder, a file or a model."""


class NotFound(Exception):
    """No record has the id that was asked for."""


class Invalid(Exception):
    """What was sent cannot be used, and the message says why."""


class Unavailable(Exception):
    """Something that the request needs is out of service, or too busy, for now."""


class Conflict(Exception):
    """The request is sound, but somebody or something got there first."""


class Forbidden(Exception):
    """The caller is known, and may not do that."""
