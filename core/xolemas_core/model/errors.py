"""The one error that is the user's to fix."""

from collections.abc import Iterator
from contextlib import contextmanager


class InputError(ValueError):
    """Bad input. The message names the cause and is shown as it is, without a traceback."""


@contextmanager
def blaming(source: object) -> Iterator[None]:
    """Put a file's name before the message of any `InputError` in this block."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{source}: {error}") from error
