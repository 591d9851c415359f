"""Let a real OpenTapioca server choose the items, under the same guards as the local method."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import tanh
from typing import Annotated, NamedTuple, Protocol

import msgspec

from extractors.grounding.catalogue import is_concept
from extractors.grounding.disambiguation import Choice
from extractors.grounding.names import agrees_in_case, is_linkable
from extractors.grounding.usage import Usage
from extractors.identity import term_key

# A server's tokeniser skips punctuation and would read two listed terms as one name. It never links a short number.
_SEPARATOR = ", 99, "
_NEARBY = 4  # about as many terms as fit in the 100 characters over which a server looks for coherence


class Tag(msgspec.Struct, frozen=True):
    """A candidate item. `score` is a classifier's margin: above 0 is a yes."""

    id: Annotated[str, msgspec.Meta(pattern=r"\AQ[0-9]+\Z")]
    label: str | list[str] | None = None  # a list on servers from before autumn 2022
    desc: str | None = None
    score: float | None = None
    types: dict[str, bool] | None = None

    @property
    def name(self) -> str:
        return "".join(self.label[:1]) if isinstance(self.label, list) else self.label or ""


class Annotation(NamedTuple):
    """The characters `start:end` name `winner`; `losers` are the other candidates, best first."""

    start: int
    end: int
    winner: Tag
    losers: tuple[Tag, ...]


class Annotator(Protocol):
    """A service that finds and links names as OpenTapioca does. It must pickle."""

    @property
    def url(self) -> str: ...

    def annotate(self, text: str) -> list[Annotation]: ...


def annotate_choices(server: Annotator, text: str) -> Iterator[tuple[int, int, Choice]]:
    """The ranges of a text that the server links to a concept, with its choices."""
    for annotation in server.annotate(text):
        form, winner = text[annotation.start : annotation.end], annotation.winner
        types = [qid for qid, holds in (winner.types or {}).items() if holds]
        if is_linkable(term_key(form)) and is_concept(types, winner.desc or "") and agrees_in_case(form, winner.name):
            yield annotation.start, annotation.end, _choice(annotation, form)


def disambiguate_remotely(usages: Sequence[Usage], server: Annotator) -> dict[str, Choice]:
    """The server's choice for each usage, by `id`. It is sent each label followed by those of a few nearby terms.

    An item that it chooses for two senses of a name goes to neither.
    """
    labels = {usage.key: usage.label for usage in usages if is_linkable(usage.key)}
    lines, asked, start = [], {}, 0
    for usage in usages:
        if usage.key in labels:
            nearby = [labels[key] for key in usage.nearby if key in labels][:_NEARBY]
            lines.append(_SEPARATOR.join([usage.label, *nearby, "\n\n"]))
            asked[start, start + len(usage.label)] = usage
            start += len(lines[-1])
    found = annotate_choices(server, "".join(lines))
    chosen = [(asked[start, end], choice) for start, end, choice in found if (start, end) in asked]
    takers = Counter((usage.key, choice.qid) for usage, choice in chosen)
    return {usage.id: choice for usage, choice in chosen if takers[usage.key, choice.qid] == 1}


def _choice(annotation: Annotation, form: str) -> Choice:
    winner = annotation.winner
    score = winner.score or 0.0
    return Choice(
        winner.id,
        winner.name or form,
        winner.desc or "",
        confidence=round((1 + tanh(score / 2)) / 2, 3),  # the logistic function of the margin
        same_name=term_key(winner.name) == term_key(form),
        reason=f"chosen by OpenTapioca with score {score:.2f}",
        runners_up=tuple(tag.id for tag in annotation.losers),
    )
