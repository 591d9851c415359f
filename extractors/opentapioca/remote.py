"""Let a real OpenTapioca server choose the items, under the same guards as the local method."""

from collections.abc import Iterator, MutableMapping, Sequence
from math import tanh

from extractors.identity import term_key
from extractors.opentapioca.catalogue import is_concept
from extractors.opentapioca.disambiguation import Choice
from extractors.opentapioca.evidence import Spot
from extractors.opentapioca.names import agrees_in_case, is_linkable
from extractors.opentapioca.server import Annotation, annotate

# A server's tokeniser skips punctuation and would read two listed terms as one name. It never links a short number.
_SEPARATOR = ", 99, "
_NEARBY = 4  # about as many terms as fit in the 100 characters over which a server looks for coherence


def annotate_choices(
    server: str, text: str, cache: MutableMapping[str, bytes] | None = None
) -> Iterator[tuple[int, int, Choice]]:
    """The ranges of a text that the server links to a concept, with its choices."""
    for annotation in annotate(server, text, cache):
        form, winner = text[annotation.start : annotation.end], annotation.winner
        types = [qid for qid, holds in (winner.types or {}).items() if holds]
        if is_linkable(term_key(form)) and is_concept(types, winner.desc or "") and agrees_in_case(form, winner.name):
            yield annotation.start, annotation.end, _choice(annotation, form)


def disambiguate_remotely(
    spots: Sequence[Spot], server: str, cache: MutableMapping[str, bytes] | None = None
) -> dict[str, Choice]:
    """The server's choice for each spot, by key. It is sent each label followed by those of a few nearby terms."""
    labels = {spot.key: spot.label for spot in spots if is_linkable(spot.key)}
    lines, keys, start = [], {}, 0
    for spot in spots:
        if spot.key in labels:
            nearby = [labels[key] for key in spot.nearby if key in labels][:_NEARBY]
            lines.append(_SEPARATOR.join([spot.label, *nearby, "\n\n"]))
            keys[start, start + len(spot.label)] = spot.key
            start += len(lines[-1])
    found = annotate_choices(server, "".join(lines), cache)
    return {keys[start, end]: choice for start, end, choice in found if (start, end) in keys}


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
