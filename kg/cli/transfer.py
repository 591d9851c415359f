"""What the commands that use the network show while they work."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from rich.console import Console
from rich.progress import Progress

from kg.model.display import counted


@contextmanager
def progress_bar(title: str) -> Iterator[Callable[[int, int], None]]:
    """Gives a function to call with the amount done and the total. Only a terminal shows anything."""
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(title, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


@dataclass(frozen=True)
class FetchReporter:
    """Prints to `sys.stderr`, which a progress bar takes over so that lines appear above it."""

    bar: Callable[[int, int], None]

    def progress(self, done: int, total: int) -> None:
        self.bar(done, total)

    def waiting(self, seconds: float, cause: str) -> None:
        print(f"{cause.rstrip('.')}. Trying again{f' in {seconds:.0f} s' if seconds else ''}.", file=sys.stderr)

    def finished(self, name: str, files: Sequence[Path]) -> None:
        size = sum(file.stat().st_size for file in files) / 1e6
        amount = f"{counted(len(files), 'file')}, {size:.1f} MB"
        print(f"Fetched {name}: {os.path.commonpath(files)} ({amount})", file=sys.stderr)
