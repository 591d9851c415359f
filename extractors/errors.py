"""The failures that a user can mend. Each carries the thing that it concerns."""

from collections.abc import Sequence
from pathlib import Path


class MathkgError(Exception):
    """A predictable failure. Its message is one line: the bad value, its place, and what to try."""


class FileError(MathkgError):
    """The file or folder `path` cannot be read or written, or is not what it should be."""

    def __init__(self, message: str, path: Path | None = None) -> None:
        super().__init__(message)
        self.path = path

    @classmethod
    def unwritable(cls, path: Path, error: OSError) -> "FileError":
        return cls(f"Cannot write {path}: {error.strerror or error}.", path)


class ChoiceError(MathkgError):
    """`value` is not among the `choices`."""

    def __init__(self, message: str, value: object = None, choices: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.value, self.choices = value, tuple(choices)


class ExtractorError(MathkgError):
    """The user's extractor of the name `extractor` failed, or broke the protocol."""

    def __init__(self, message: str, extractor: str = "") -> None:
        super().__init__(message)
        self.extractor = extractor


class UnknownTermError(MathkgError):
    """The graph has no term `name`."""

    def __init__(self, message: str, name: str = "") -> None:
        super().__init__(message)
        self.name = name


def followed_by(error: Exception, sentence: str) -> str:
    """An error's message, which may lack its full stop, and one more sentence."""
    return f"{str(error).rstrip('.')}. {sentence}"
