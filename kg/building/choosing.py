"""From the tallies to the names that the graph will hold."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from extractors.protocol import Explaining
from extractors.registry import DEFAULT
from kg.building.membership_triples import Run, imported_run
from kg.building.plan import Plan
from kg.building.references import Reference, by_key, references
from kg.building.tallying import Tallies
from kg.knowledge.inventory import Inventory, take_inventory
from kg.store.rejections import save_rejections


class Choice(NamedTuple):
    """The names that the graph will hold, the runs that gave them, and the lists that they are scored against."""

    inventory: Inventory
    runs: list[Run]
    lists: list[Reference]

    def wanted(self) -> list[str]:
        """The keys of the lists, which count only if the text has them."""
        return [key for reference in self.lists if not reference.verbatim for key in reference.entries]


def choose_names(tallies: Tallies, keywords: Iterable[str], plan: Plan, index: Path) -> Choice:
    """Why the other candidates were rejected is saved in the folder `index`."""
    verbatim, unranked, first = plan.options.verbatim, plan.options.unranked, plan.extractors[0]
    runs = [
        Run(extractor.name, extractor.description, extractor.informed_by, extractor.select(tally))
        for extractor, tally in zip(plan.extractors, tallies.extractors, strict=True)
    ]
    if isinstance(first, Explaining):
        save_rejections(first.rejections(tallies.extractors[0]), index)
    imported = {} if verbatim else by_key(line for lines in plan.imported.values() for line in lines)
    selections, is_default = [run.terms for run in runs], first.name == DEFAULT
    return Choice(
        take_inventory(selections, tallies.extractors, tallies.spoken, imported, plan.curation, adds_spoken=is_default),
        runs + [imported_run(name, lines, verbatim, name not in unranked) for name, lines in plan.imported.items()],
        references(sorted(keywords), plan.indexes(), tallies.pair_labels, plan.references, verbatim),
    )
