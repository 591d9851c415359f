"""Filling the templates, and cutting long lists into pages."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any, Generic, NamedTuple, TypeVar
from urllib.parse import urlencode

from jinja2 import pass_context
from jinja2.runtime import Context
from markupsafe import Markup, escape
from starlette.requests import Request
from starlette.responses import HTMLResponse

from extractors.identity.tex import plain
from kg.exports.templating import templates_in
from kg.model.terms import TermRecord
from kg.web import addresses
from kg.web.search import initial
from kg.web.snapshot import Snapshot
from kg.web.typesetting import prose

Item = TypeVar("Item")


def _term_name(term: TermRecord) -> Markup:
    name = prose.label(term.label)
    return (
        Markup('{} <span class="qualifier">({})</span>').format(name, prose.label(term.qualifier))
        if term.qualifier
        else name
    )


@pass_context
def _term_link(context: Context, term: Any) -> Markup:
    """`term` is any record with an `iri` and a `label`."""
    snapshot = context["snapshot"]
    return _link(
        addresses.term_address(snapshot, term.iri), snapshot.terms.get(term.iri) or TermRecord(term.iri, term.label)
    )


@lru_cache(maxsize=1 << 14)
def _link(href: str, term: TermRecord) -> Markup:
    return Markup(f'<a href="{escape(href)}">{_term_name(term)}</a>')


_TEMPLATES = templates_in("kg.web")
_TEMPLATES.filters |= {
    "typeset": prose.typeset,
    "label": prose.label,
    "plain": plain,
    "term_name": _term_name,
    "term_link": _term_link,
    "document_address": addresses.document_address,
    "community_address": addresses.community_address,
    "outside_address": addresses.outside_address,
    "anchor": addresses.anchor,
}
_TEMPLATES.globals["address"] = addresses.address


@dataclass(frozen=True, slots=True)
class Page(Generic[Item]):
    """`previous` and `next` are addresses."""

    items: Sequence[Item]
    number: int
    last: int
    total: int
    previous: str | None
    next: str | None


class Letter(NamedTuple):
    """The page of an alphabetical list on which a letter starts, and the place on that page."""

    letter: str
    page: int
    place: int


def page_asked(request: Request, last: int, name: str = "page", default: int = 1) -> int:
    """The number of the page that the request asks for, or of the nearest that there is."""
    asked = request.query_params.get(name, "")
    return min(max(int(asked[:12]) if asked.isdecimal() else default, 1), last)


def paged(request: Request, items: Sequence[Item], size: int, name: str = "page") -> Page[Item]:
    """`name` is that of the parameter, where a page has several lists."""
    last = max((len(items) + size - 1) // size, 1)
    number = page_asked(request, last, name)
    turns = (readdressed(request, {name: to}) if 1 <= to <= last else None for to in (number - 1, number + 1))
    return Page(items[(number - 1) * size : number * size], number, last, len(items), *turns)


def readdressed(request: Request, changes: Mapping[str, object]) -> str:
    """The same page with some parameters changed or, by None, left out."""
    kept = [pair for pair in request.query_params.multi_items() if pair[0] not in changes]
    return f"?{urlencode([*kept, *(pair for pair in changes.items() if pair[1] is not None)], safe=':/')}"


def letters(names: Sequence[str], size: int) -> list[Letter]:
    firsts: dict[str, int] = {}
    for number, name in enumerate(names):
        firsts.setdefault(initial(name), number)
    return [Letter(letter, number // size + 1, number % size) for letter, number in sorted(firsts.items())]


def starting(initials: Sequence[Letter], page: Page[Any]) -> dict[int, str]:
    """The letters that start on a page, by their places."""
    return {each.place: each.letter for each in initials if each.page == page.number}


def current_snapshot(request: Request) -> Snapshot:
    return request.app.state.snapshots.current()


def filled(request: Request, name: str, snapshot: Snapshot | None = None, /, **values: Any) -> Markup:
    values |= {"snapshot": snapshot, "path": request.scope["path"]}
    if snapshot:
        values["term_address"] = partial(addresses.term_address, snapshot)
        values["place_address"] = partial(addresses.place_address, snapshot)
    return Markup(_TEMPLATES.get_template(f"{name}.html").render(values))


def render(
    request: Request, name: str, snapshot: Snapshot | None = None, /, *, status: int = 200, **values: Any
) -> HTMLResponse:
    return HTMLResponse(filled(request, name, snapshot, status=status, **values), status, {"Vary": "Accept"})
