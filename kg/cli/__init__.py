"""The `mathkg` command. Each subcommand is a module here that only translates to the Python API."""

import os
import sys


def main() -> None:
    # Our matrices are small and the work is already divided among processes: BLAS's own threads only compete.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        from kg.cli.commands import run

        run()
    except BaseException as error:
        if not _is_interrupt(error):
            raise
        sys.exit("\nAborted!")  # As click says once it has started.


def _is_interrupt(error: BaseException | None) -> bool:
    """A library that is interrupted while it loads may raise an error of its own."""
    return isinstance(error, KeyboardInterrupt) or (
        isinstance(error, Exception) and _is_interrupt(error.__cause__ or error.__context__)
    )
