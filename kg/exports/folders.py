"""Writing an export of several files into a folder that may hold the user's own."""

import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

from extractors.errors import FileError

# In a folder that an export wrote, the list of its files. No other file there is ever replaced or removed.
LISTING = ".mathkg-export"


def write_folder(write: Callable[[Path], None], folder: Path) -> None:
    """All the files are written before any is put in place. Those of an earlier export are replaced."""
    try:
        earlier = set((folder / LISTING).read_text("utf-8").splitlines()) if (folder / LISTING).exists() else set()
        with tempfile.TemporaryDirectory(prefix=".export-", dir=folder.absolute().parent) as scratch:
            write(Path(scratch))
            names = _files_in(Path(scratch))
            if foreign := sorted(name for name in names - earlier if (folder / name).exists()):
                raise FileError(f"{folder / foreign[0]} is not from an export. Choose another folder.", folder)
            folder.mkdir(exist_ok=True)
            (folder / LISTING).write_text("\n".join(sorted(names | earlier)), "utf-8")
            for name in names:
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.move(Path(scratch, name), folder / name)
        for name in _files_in(folder) & earlier - names:
            (folder / name).unlink()
        (folder / LISTING).write_text("\n".join(sorted(names)), "utf-8")
    except OSError as error:
        raise FileError.unwritable(folder, error) from error


def _files_in(folder: Path) -> set[str]:
    return {file.relative_to(folder).as_posix() for file in folder.rglob("*") if file.is_file()}
