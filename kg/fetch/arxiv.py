"""The titles and abstracts of an arXiv category: from its API or, where that will not serve, by OAI-PMH."""

import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path

from extractors.errors import MathkgError, followed_by
from kg.fetch import arxiv_api, arxiv_oai
from kg.fetch.client import Client
from kg.fetch.kept import KeptPages
from kg.model.display import counted
from kg.remote.connection import ServerError
from kg.remote.retries import POLICY

# arXiv throttles with 406 as well as 429, at times for hours. With another way to ask, that is not waited out.
_PATIENT = POLICY.new(status_forcelist={*POLICY.status_forcelist, 406})
_IMPATIENT = POLICY.new(status_forcelist={*POLICY.status_forcelist} - {429})


def download(category: str, api_url: str, oai_url: str, folder: Path, client: Client) -> Iterator[tuple[str, bytes]]:
    """Each page is kept as it comes, so that a fetch which stops goes on from there the next time."""
    unfinished = folder / "arxiv" / f"{category}.partial"
    archive, dot, subject = category.lower().partition(".")
    name = archive + dot + (subject.upper() if len(subject) == 2 else subject)
    pages = KeptPages(unfinished, "api")
    try:
        try:
            arxiv_api.harvest(name, api_url, pages, client, _IMPATIENT if oai_url else _PATIENT)
        except ServerError as error:
            if not oai_url:
                raise
            client.waiting(0, followed_by(error, "arXiv has the same papers by OAI-PMH"))
            arxiv_oai.harvest(name, oai_url, pages := KeptPages(unfinished, "oai"), client, _PATIENT)
    except MathkgError as error:
        if kept := len(list(unfinished.glob("*.xml"))):
            advice = f"{unfinished} keeps what has come ({counted(kept, 'page')}): fetch again to go on from there."
            raise MathkgError(followed_by(error, advice)) from error
        raise
    for number, page in enumerate(pages, 1):
        yield f"arxiv/{category}/page-{number:04}.xml", page


def tidy(pages: Sequence[Path]) -> None:
    """Remove the pages of an earlier fetch that needed more, and those that were kept on the way."""
    folder = pages[0].parent
    for page in set(folder.glob("page-[0-9][0-9][0-9][0-9].xml")) - set(pages):
        page.unlink()
    shutil.rmtree(folder.with_name(f"{folder.name}.partial"), ignore_errors=True)
