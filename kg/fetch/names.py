"""What can be fetched, and putting it in place only once all of it has come."""

import os
import re
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from extractors.errors import ChoiceError, MathkgError
from kg.fetch import arxiv, arxiv_api, arxiv_oai, pinned, wikidata
from kg.fetch.client import Client, Listener
from kg.remote.connection import checked_url
from kg.sources.datafolder import data_folder

NAMES = (*pinned.FILES, "wikidata", "arxiv:CATEGORY")
_CATEGORY = re.compile(r"arxiv:[a-z]+(?:-[a-z]+)*(?:\.[a-z]+(?:-[a-z]+)*)?", re.IGNORECASE | re.ASCII)


def _setting(name: str, default: str = "") -> str:
    return field(default_factory=lambda: os.environ.get(name) or default)


@dataclass(frozen=True, slots=True)
class Addresses:
    """Where the services are, and how their operators can reach you. Each defaults to an environment variable."""

    files_url: str = _setting("MATHKG_FILES_URL", pinned.URL)
    wikidata_url: str = _setting("MATHKG_WIKIDATA_URL", " ".join(wikidata.URLS))  # several are tried in turn
    arxiv_url: str = _setting("MATHKG_ARXIV_URL", arxiv_api.URL)
    contact: str = _setting("MATHKG_CONTACT")
    oai_url: str = _setting("MATHKG_OAI_URL")  # arXiv's own, unless `arxiv_url` is another's


@dataclass(frozen=True, slots=True)
class Fetched:
    name: str
    files: tuple[Path, ...]


def fetch(
    *names: str, data: str | Path | None = None, addresses: Addresses | None = None, listener: Listener | None = None
) -> list[Fetched]:
    """Download each of `NAMES` into the data folder. A name that fails leaves its earlier files as they were."""
    folder, addresses = data_folder(data), addresses or Addresses()
    client = Client(addresses.contact, listener)
    # Making a download checks its name and address, but starts nothing: no mistake shows only after a long wait.
    downloads = {name: _download(name, folder, addresses, client) for name in map(_checked_name, names)}
    fetched = []
    for name, download in downloads.items():
        try:
            files = _install(download, folder)
        except MathkgError as error:
            raise MathkgError(f"Cannot fetch {name}: {error}") from error
        if name.startswith("arxiv:"):
            arxiv.tidy(files)
        fetched.append(Fetched(name, files))
        if listener:
            listener.finished(name, files)
    return fetched


def _checked_name(given: str) -> str:
    source, colon, category = given.strip().partition(":")
    name = source.lower() + colon + category
    if name not in NAMES[:-1] and not _CATEGORY.fullmatch(name):
        raise ChoiceError(
            f"Cannot fetch {given!r}. Choose from: {', '.join(NAMES)} (such as arxiv:math.CT).", given, NAMES
        )
    return name


def _download(name: str, folder: Path, addresses: Addresses, client: Client) -> Iterator[tuple[str, bytes]]:
    """Each file's path in the data folder, with its content."""
    if name in pinned.FILES:
        return pinned.download(name, checked_url(addresses.files_url), folder, client)
    if name == "wikidata":
        urls = [checked_url(url) for url in addresses.wikidata_url.split() or [""]]
        wikidata.require_contact(urls, addresses.contact)
        return wikidata.download(urls, client)
    api_url = checked_url(addresses.arxiv_url)
    oai_url = addresses.oai_url or (arxiv_oai.URL if api_url == arxiv_api.URL else "")
    return arxiv.download(name.removeprefix("arxiv:"), api_url, oai_url and checked_url(oai_url), folder, client)


def _install(download: Iterator[tuple[str, bytes]], folder: Path) -> tuple[Path, ...]:
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".fetch-", dir=folder) as scratch:
        staged = {}
        for number, (path, content) in enumerate(download):
            staged[folder / path] = Path(scratch, str(number))
            # An unchanged file keeps its date, and with it the caches that were made from it.
            if not (folder / path).is_file() or (folder / path).read_bytes() != content:
                staged[folder / path].write_bytes(content)
        for place, new in staged.items():
            if new.exists():
                place.parent.mkdir(parents=True, exist_ok=True)
                new.replace(place)
    return tuple(staged)
