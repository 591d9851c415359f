from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

import click

import kg
from kg.cli.building import jobs_option, report, scheduler_option, with_progress
from kg.cli.common import graph_folder, printable
from kg.model.display import counted

if TYPE_CHECKING:
    from kg.building.summary import Changes

EXAMPLES = 5


@click.command()
@graph_folder
@click.argument("sources", metavar="[SOURCE...]", nargs=-1)
@click.option("--drop", metavar="SOURCE", multiple=True, help="A source to leave out from now on. Repeatable.")
@click.option("--data", metavar="DIR", help="The folder of public data, if it has moved.")
@jobs_option
@scheduler_option
def update(graph: str, sources: tuple[str, ...], **options: Any) -> None:
    """Build a graph again as it was built, with any further sources.

    Its sources, curation and lists are read as they are now. Only what has changed is worked on.
    """
    summary = with_progress(lambda progress: kg.update(graph, sources, on_progress=progress, **options), graph)
    assert summary.changes
    click.echo("\n".join(map(printable, [*report("Updated", summary, graph), *_described(summary.changes)])))


def _described(changes: "Changes") -> Iterator[str]:
    if not any(changes):
        yield "No document, concept or claim has changed."
        return
    yield "Changed:"
    for noun, verb, names in (
        ("document", "added", changes.added),
        ("document", "edited", changes.edited),
        ("document", "removed", changes.removed),
        ("concept", "gained", changes.concepts_gained),
        ("concept", "lost", changes.concepts_lost),
    ):
        if names:
            yield f"  {counted(len(names), noun)} {verb}: {', '.join(_some(names))}"
    for noun, claims in (("new claim", changes.claims_gained), ("withdrawn claim", changes.claims_lost)):
        if claims:
            yield f"  {counted(len(claims), noun)}:"
            yield from (f"    {claim}" for claim in _some(claims))


def _some(names: Sequence[str]) -> list[str]:
    return [*names[:EXAMPLES], *["…"] * (len(names) > EXAMPLES)]
