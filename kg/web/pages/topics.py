"""The overview with its map, and the topics."""

from collections import Counter

from starlette.requests import Request
from starlette.responses import Response

from kg.web.paging import NAMES_A_PAGE, paged
from kg.web.pictures.maps import NARROW, BubbleMap, bubble_map
from kg.web.rendering import current_snapshot, render
from kg.web.snapshot import Snapshot, remembered
from kg.web.sparql.messages import RefusedError

TOPICS_A_PAGE, PAPERS_A_PAGE, MEMBERS_SHOWN, AUTHORS_SHOWN = 30, 30, 25, 8
TOPICS_MAPPED, MAP_WIDTH = 24, 1040
# The ties between topics are counted from this many of each one's leading concepts.
SPOKESMEN = 25


def overview(request: Request) -> Response:
    snapshot = current_snapshot(request)
    return render(request, "overview", snapshot, maps=_maps(snapshot), topics=list(snapshot.topics.values()))


def topics(request: Request) -> Response:
    snapshot = current_snapshot(request)
    page = paged(request, [*snapshot.topics.values()], TOPICS_A_PAGE)
    return render(request, "topics", snapshot, page=page)


def topic(request: Request) -> Response:
    snapshot = current_snapshot(request)
    if not (found := snapshot.topics.get(request.query_params.get("id", ""))):
        raise RefusedError(404, "The graph has no such topic. A rebuild may have regrouped its concepts.")
    if not found.papers or "concepts" in request.query_params:
        return render(request, "members", snapshot, topic=found, page=paged(request, found.members, NAMES_A_PAGE))
    library, rows = snapshot.library, snapshot.ask("topic-papers", "topic", [found.iri])
    papers = [library.documents[row["paper"]] for row in rows if row["paper"] in library.documents]
    return render(
        request,
        "topic",
        snapshot,
        topic=found,
        members=found.members[:MEMBERS_SHOWN],
        page=paged(request, papers, PAPERS_A_PAGE),
        authors=library.authors(library.wholes(paper.iri for paper in papers).values())[:AUTHORS_SHOWN],
    )


@remembered()
def _maps(snapshot: Snapshot) -> list[BubbleMap]:
    if not (mapped := list(snapshot.topics.values())[:TOPICS_MAPPED]):
        return []
    home = {term.iri: number for number, topic in enumerate(mapped) for term in topic.members}
    edges = snapshot.ask("companions", "term", (term.iri for own in mapped for term in own.members[:SPOKESMEN]))
    ends = ((home[row["term"]], home[row["other"]]) for row in edges if row["other"] in home)
    ties = Counter((min(pair), max(pair)) for pair in ends if pair[0] != pair[1])
    sizes, names = [own.size for own in mapped], [own.label.partition(", ")[0] for own in mapped]
    return [bubble_map(sizes, names, ties, width) for width in (MAP_WIDTH, NARROW)]
