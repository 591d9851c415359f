"""Filling the templates, and cutting long lists into pages."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeVar

from starlette.requests import Request
from starlette.responses import HTMLResponse

from extractors.identity.tex import plain
from kg.exports.templating import templates_in
from kg.web import addresses, prose
from kg.web.snapshot import Snapshot

Item = TypeVar("Item")

_TEMPLATES = templates_in("kg.web")
_TEMPLATES.filters |= {
    "typeset": prose.typeset,
    "label": prose.label,
    "plain": plain,
    "document_address": addresses.document_address,
    "community_address": addresses.community_address,
    "outside_address": addresses.outside_address,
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


def paged(request: Request, items: Sequence[Item], size: int) -> Page[Item]:
    """The page that the request asks for, or the nearest that there is."""
    last, asked = max((len(items) + size - 1) // size, 1), request.query_params.get("page", "")
    number = min(max(int(asked[:12]) if asked.isdecimal() else 1, 1), last)

    def turn(to: int) -> str | None:
        return addresses.address("", **{**request.query_params, "page": to}) if 1 <= to <= last else None

    shown = items[(number - 1) * size : number * size]
    return Page(shown, number, last, len(items), turn(number - 1), turn(number + 1))


def current_snapshot(request: Request) -> Snapshot:
    return request.app.state.snapshots.current()


def render(
    request: Request, name: str, snapshot: Snapshot | None = None, /, *, status: int = 200, **values: Any
) -> HTMLResponse:
    values |= {"snapshot": snapshot, "status": status, "path": request.scope["path"]}
    values["term_address"] = partial(addresses.term_address, snapshot) if snapshot else None
    return HTMLResponse(_TEMPLATES.get_template(f"{name}.html").render(values), status, {"Vary": "Accept"})
