"""The error that entry points show as one line, with no traceback."""


class SetupError(Exception):
    """Something that the operator must put right: a setting, a folder, a file or a model."""
