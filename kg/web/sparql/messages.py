"""What the server and a query's worker process say to each other."""

from dataclasses import dataclass
from typing import NamedTuple

from extractors.errors import MathkgError

MEGABYTE = 1_000_000


@dataclass(frozen=True, slots=True)
class Limits:
    """What one query may take. The sizes let every triple of the 755 TAC abstracts' graph through in one answer."""

    seconds: float = 30
    rows: int = 1_000_000
    answer_bytes: int = 200 * MEGABYTE
    memory_bytes: int = 1000 * MEGABYTE
    workers: int = 8


class Job(NamedTuple):
    """A query, and the media types to answer in, for rows and for RDF; None where the client takes none."""

    sparql: str
    results_type: str | None
    rdf_type: str | None
    rows: int
    answer_bytes: int


class Answer(NamedTuple):
    """`rows` counts solutions or triples."""

    media_type: str
    rows: int
    body: bytes


class RefusedError(MathkgError):
    """A request that gets no answer, with the HTTP status that says why."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


def stopped(limit: str) -> RefusedError:
    # The protocol gives 500 to a query that a service will not execute. Clients retry a 503, which cannot help.
    return RefusedError(500, f"The query was stopped at the {limit}. Narrow it, or run it with `mathkg query`.")
