"""A few words that tell one sense of a name from the others: "ideal (order theory)", "order (of a group)"."""

from collections.abc import Iterator, Mapping, Sequence

from kg.knowledge.concepts.branches import Branches
from kg.knowledge.concepts.comparing import title_setting
from kg.knowledge.concepts.kinship import UNTELLING
from kg.knowledge.concepts.senses import Sense, branch_of_uses
from kg.knowledge.inventory import Name
from kg.model.records import OTHER_USES
from kg.model.said import Source


def qualifiers(
    key: str, senses: Sequence[Sense], names: Mapping[str, Name], sources: Sequence[Source], branches: Branches
) -> list[str]:
    """Each sense takes the first of its candidates that is no other's first, or failing that one that is free."""
    titled = [[each for defined in sense.definitions for each in title_setting(defined)] for sense in senses]
    # A wiki with "Ideals of rings" and "Ideals of semirings" has said how to tell them apart.
    owners = titled if sum(map(bool, titled)) > 1 else [[] for _ in senses]
    candidates = [
        [
            *(names[each].label if each in names else each for each in own),
            *_candidates(key, sense, names, sources, branches),
        ]
        for own, sense in zip(owners, senses, strict=True)
    ]
    chosen: list[str] = []
    for number, own in enumerate(candidates):
        rivals = {each[0] for place, each in enumerate(candidates) if place != number and senses[place].definitions}
        free = [each for each in own if each not in chosen]
        telling = [each for each in free if each not in rivals]
        chosen.append([*telling, *free, f"{own[0]} {number + 1}"][0])
    return chosen


def _candidates(
    key: str, sense: Sense, names: Mapping[str, Name], sources: Sequence[Source], branches: Branches
) -> Iterator[str]:
    """Its branch, what it belongs to, what it is, and where it is defined."""
    if not sense.definitions:
        yield from filter(None, (branch_of_uses(sense, branches), OTHER_USES))
        return
    shares = branches.of_definitions(key, sense.definitions)
    branch, own_words = branches.chief(shares), set(key.split())
    owners = [each for defined in sense.definitions for each in title_setting(defined)]
    traits = [each for defined in sense.definitions for each in (*defined.setting[:1], defined.genus)]
    labels = (
        names[each].label
        for each in (*owners, *traits)
        if each in names and each not in UNTELLING and not own_words.issuperset(each.split())
    )
    yield from filter(None, (branch, *labels))
    source = sources[sense.definitions[0].cited.document]
    yield source.title or source.id
