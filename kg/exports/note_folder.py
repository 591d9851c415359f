"""Bringing a folder of notes up to date, without losing anything that its user has written."""

import hashlib
import json
import re
from collections.abc import Mapping
from pathlib import Path

from extractors.errors import FileError
from kg.exports.note_names import folded
from kg.model.vocabulary import VAULT_LISTING
from kg.store.atomic import replacing

_WIKI_LINK = re.compile(r"\[\[([^\]|#^\n]+)")


def update_notes(folder: Path, notes: Mapping[str, str]) -> list[Path]:
    """`notes` are by file name. Returns those that were not written, since the user's own stand in their place."""
    try:
        written = _listing(folder)
        present = {folded(path.name): path for path in folder.glob("*")}
        ours = {key: path for key, path in present.items() if _is_unchanged(path, written.get(key, ()))}
        wanted = {folded(name): (name, text.encode()) for name, text in notes.items()}
        kept = sorted(present[key] for key in wanted.keys() & present.keys() - ours.keys())
        folder.mkdir(parents=True, exist_ok=True)
        fresh = {key: [_digest(content)] for key, (_, content) in wanted.items() if key in ours or key not in present}
        # Listed under both digests first, a note stays ours wherever the export is interrupted.
        _save(folder, written | {key: [*written.get(key, ()), *digests] for key, digests in fresh.items()})
        stale = {key: ours[key] for key in ours.keys() - wanted.keys()}
        for key in stale.keys() - _still_linked(folder, stale, set(ours.values())):
            ours.pop(key).unlink()
            del written[key]
        for key in fresh:
            name, content = wanted[key]
            if key in ours and ours[key].name != name:
                ours.pop(key).unlink()
            if key not in ours or ours[key].read_bytes() != content:
                with replacing(folder / name) as scratch:
                    scratch.write_bytes(content)
        _save(folder, {key: digests for key, digests in written.items() if key in present} | fresh)
    except OSError as error:
        raise FileError.unwritable(folder, error) from error
    return kept


def _listing(folder: Path) -> dict[str, list[str]]:
    """The digests that each note had when an export wrote it. Any other content is the user's."""
    if (folder / VAULT_LISTING).is_file():
        try:
            return {name: list(digests) for name, digests in json.loads((folder / VAULT_LISTING).read_bytes()).items()}
        except (ValueError, TypeError, AttributeError):
            raise FileError(
                f"{folder / VAULT_LISTING} is damaged, so no note was touched. Choose another folder.", folder
            ) from None
    if folder.exists() and (not folder.is_dir() or any(path.name != ".DS_Store" for path in folder.iterdir())):
        advice = f"Choose a new folder, such as {folder / 'concepts'}/" if folder.is_dir() else "Choose another name"
        raise FileError(f"{folder} is not from an export, so it was left alone. {advice}", folder)
    return {}


def _is_unchanged(path: Path, digests: list[str] | tuple[()]) -> bool:
    return bool(digests) and path.is_file() and not path.is_symlink() and _digest(path.read_bytes()) in digests


def _still_linked(folder: Path, stale: Mapping[str, Path], ours: set[Path]) -> set[str]:
    """The notes of concepts that are gone, but to which the user's notes lead."""
    waiting = [path for path in folder.rglob("*.md") if path not in ours and path.is_file()] if stale else []
    linked: set[str] = set()
    while waiting:
        targets = {
            folded(f"{name.strip()}.md") for name in _WIKI_LINK.findall(waiting.pop().read_text("utf-8", "replace"))
        }
        waiting += (stale[key] for key in targets & stale.keys() - linked)
        linked |= targets & stale.keys()
    return linked


def _save(folder: Path, written: Mapping[str, list[str]]) -> None:
    with replacing(folder / VAULT_LISTING) as scratch:
        scratch.write_text(json.dumps(written, indent=0, sort_keys=True), "utf-8")


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]
