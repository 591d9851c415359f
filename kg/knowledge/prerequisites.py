"""What a reader must know before a concept."""

from collections.abc import Iterable, Mapping

from kg.knowledge.definitions import Defined
from kg.model.records import Relation


def prerequisites(
    row_of: Mapping[str, int], definitions: Mapping[int, Defined], relations: Iterable[Relation]
) -> dict[int, list[int]]:
    """By row, among the concepts of `row_of`."""
    accepted = set(row_of.values())
    needs = {row: set(each.uses) for row, each in definitions.items() if row in accepted}
    for source, kind, target, _ in relations:
        # A concept rests on its broader ones if it has no definition, or if its work has defined them before it.
        own, above = definitions.get(row_of[source]), definitions.get(row_of[target])
        if kind == "broader" and (not own or (above and above.place.precedes(own.place))):
            needs.setdefault(row_of[source], set()).add(row_of[target])
    return {row: sorted(used & accepted) for row, used in sorted(needs.items())}
