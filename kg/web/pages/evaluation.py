"""The evaluation report, within the explorer or as a file to save."""

from typing import TYPE_CHECKING

from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from extractors.errors import MathkgError
from kg.web.addresses import address
from kg.web.guard import POLICY
from kg.web.pages.fields import VALUE
from kg.web.rendering import current_snapshot, render
from kg.web.snapshot import Snapshot, remembered

if TYPE_CHECKING:
    from kg.evaluation import Score

# The report carries its own style sheet and icon.
REPORT_HEADERS = {
    "Content-Security-Policy": POLICY.replace("style-src", "style-src 'unsafe-inline'").replace(
        "img-src", "img-src data:"
    )
}


def evaluation(request: Request) -> Response:
    snapshot = current_snapshot(request)
    try:
        page = render(request, "evaluation", snapshot, report=Markup(_report(snapshot, True)))
    except MathkgError as error:
        return render(request, "evaluation", snapshot, report=None, reason=str(error))
    page.headers.update(REPORT_HEADERS)
    return page


def report(request: Request) -> Response:
    return HTMLResponse(_report(current_snapshot(request), False), headers=REPORT_HEADERS)


@remembered(2)
def _report(snapshot: Snapshot, is_linked: bool) -> str:
    """The one that is saved has no links, which would lead nowhere."""
    from kg.evaluation.report import render_report

    return render_report(snapshot.graph, address_of=_terms_behind if is_linked else None)


def _terms_behind(query: str, score: "Score") -> str:
    values = {"extractor": score.extractor, "tier": score.tier, "reference": score.reference}
    return address("/query", name=query, **{VALUE + name: value for name, value in values.items()}) + "#answer"
