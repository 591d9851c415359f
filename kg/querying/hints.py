"""Why a query may have found nothing."""

import re
from collections.abc import Iterator

from pyoxigraph import NamedNode

from kg.model.vocabulary import FORMAT_VERSION, PREFIXES, expand
from kg.querying.reader import Reader
from kg.store.sparql import skeleton

_NAME = re.compile(rf"(?<![\w?$-])(?:{'|'.join(PREFIXES.keys() - {'xsd'})}):\w+")
_UNTAGGED_LABEL = re.compile(r"""Label\s+("[^"\n]*"|'[^'\n]*')(?!@)""")


def hints(graph: Reader, sparql: str) -> Iterator[str]:
    names = dict.fromkeys(_NAME.findall(skeleton(sparql)))
    absent = [name for name in names if not graph.ask("internal/node-exists", node=NamedNode(expand(name)))]
    yield from (f"{name} is nowhere in the graph." for name in absent)
    if absent and (older := graph.lacks("classes and properties of later formats", FORMAT_VERSION)):
        yield older
    if label := _UNTAGGED_LABEL.search(sparql):
        yield f"Labels have a language: write {label[1]}@en."
