"""The term that an address names."""

from starlette.requests import Request

from extractors.errors import UnknownTermError
from kg.model.terms import TermRecord
from kg.model.vocabulary import unslug
from kg.web.search import LONGEST_SEARCH
from kg.web.snapshot import Snapshot
from kg.web.sparql.messages import RefusedError


def typed_name(request: Request) -> str:
    """From the undecoded path, where an underscore is a space and %5F an underscore."""
    return unslug(request.scope["raw_path"].decode(errors="replace").split("/", 2)[-1])[:LONGEST_SEARCH]


def named(request: Request, snapshot: Snapshot) -> TermRecord:
    """The concept or the flagged term, by its key, in any spelling, or by a name that was merged into it."""
    name = typed_name(request)
    if term := snapshot.terms.get(snapshot.iris.term(name)):
        return term
    try:
        return snapshot.known(node.value for node in snapshot.graph.find_terms(name))[0]
    except (UnknownTermError, IndexError) as error:
        raise RefusedError(404, f"The graph has no concept {name!r}.") from error


def focus(request: Request, snapshot: Snapshot) -> TermRecord | None:
    """The term that the reader came from."""
    return snapshot.terms.get(snapshot.iris.base + request.query_params.get("term", ""))
