"""The curator's senses: `split` takes some documents' uses of a name into a sense, and `merge` joins two senses."""

from collections.abc import Mapping, Sequence

from kg.knowledge.concepts.contexts import Contexts
from kg.knowledge.concepts.senses import Sense
from kg.model.curation import Curation, split_value
from kg.model.records import OTHER_USES
from kg.model.said import Source

Named = dict[int, dict[str, Sense]]


def curated_senses(
    named: Named, curation: Curation, row_of: Mapping[str, int], sources: Sequence[Source], contexts: Contexts
) -> Named:
    """`named` has the senses of each name that has several, by qualifier."""
    named = dict(named)
    for decision in curation.decisions:
        if (row := row_of.get(decision.key)) is None:
            continue
        senses = named.get(row) or {OTHER_USES: Sense([], contexts.of(row).tolist())}
        if decision.action == "split":
            qualifier, wanted = split_value(decision.value)
            documents = [own for own in contexts.of(row).tolist() if is_among(sources, own, wanted)]
            senses = _moved(senses, documents, qualifier)
        elif decision.action == "merge" and decision.other == decision.key:
            into = decision.other_qualifier or next(iter(senses))
            parts = [decision.qualifier] if decision.qualifier else list(senses)
            if into in senses:
                senses = _moved(
                    senses, [own for part in parts if part in senses for own in senses[part].documents], into
                )
        named[row] = senses
    return {row: senses for row, senses in named.items() if len(senses) > 1}


def is_among(sources: Sequence[Source], document: int, wanted: Sequence[str]) -> bool:
    """A document is named by its id or title, or by those of its work."""
    own, work = sources[document], sources[sources[document].work]
    return not {name.casefold() for name in (own.id, own.title, work.id, work.title)}.isdisjoint(
        map(str.casefold, wanted)
    )


def _moved(senses: Mapping[str, Sense], documents: Sequence[int], qualifier: str) -> dict[str, Sense]:
    moving = set(documents)
    left = {
        name: sense._replace(documents=[own for own in sense.documents if own not in moving])
        for name, sense in senses.items()
    }
    into = left.get(qualifier, Sense([], []))
    left[qualifier] = into._replace(documents=sorted([*into.documents, *moving]))
    return {name: sense for name, sense in left.items() if sense.documents}
