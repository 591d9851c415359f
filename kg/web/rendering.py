"""Filling the templates."""

from functools import lru_cache, partial
from typing import Any

from jinja2 import pass_context
from jinja2.runtime import Context
from markupsafe import Markup, escape
from starlette.requests import Request
from starlette.responses import HTMLResponse

from extractors.identity.tex import plain
from kg.exports.templating import templates_in
from kg.model.terms import TermRecord
from kg.web import addresses
from kg.web.snapshot import Snapshot
from kg.web.typesetting import prose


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
    "topic_address": addresses.topic_address,
    "outside_address": addresses.outside_address,
    "anchor": addresses.anchor,
}
_TEMPLATES.globals["address"] = addresses.address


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
