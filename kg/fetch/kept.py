"""The pages of a listing that have come so far."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from kg.store.atomic import replacing


@dataclass(frozen=True, slots=True)
class KeptPages:
    """Files in `folder`, numbered after `name`. Iterating gives their contents in order."""

    folder: Path
    name: str

    def __iter__(self) -> Iterator[bytes]:
        return (file.read_bytes() for file in self._files())

    def add(self, page: bytes) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        with replacing(self.folder / f"{self.name}-{len(self._files()) + 1:04}.xml") as scratch:
            scratch.write_bytes(page)

    def clear(self) -> None:
        for file in reversed(self._files()):
            file.unlink()

    def _files(self) -> list[Path]:
        return sorted(self.folder.glob(f"{self.name}-[0-9][0-9][0-9][0-9].xml"))
