"""Why a query found nothing, and what to try."""

import re
from collections.abc import Iterator

from pyoxigraph import NamedNode

from extractors.errors import UnknownTermError
from kg.model.display import counted
from kg.model.terms import TermRecord, from_facts
from kg.model.vocabulary import FORMAT_VERSION, PREFIXES, expand, is_iri
from kg.querying.absence import absence, curating
from kg.querying.parameters import RANGES, Bindings, bound_to
from kg.querying.reader import Reader
from kg.store.own_names import own_iri
from kg.store.sparql import Query, skeleton

_NAME = re.compile(rf"(?<![\w?$-])(?:{'|'.join(PREFIXES.keys() - {'xsd'})}):\w+")
_OWN_NAME = re.compile(r"(?<![\w:]):(?:[\w%-]|\\.)+")
_UNTAGGED_LABEL = re.compile(r"""Label\s+("[^"\n]*"|'[^'\n]*')(?!@)""")
_THRESHOLDS = ("minConnectivity", "minDocuments", "minLists")
_UNSTATED = " The graph holds only what it has read in the corpus, which need not be all that is true."
# What the lack of rows means for a shipped query. {} stands for its term.
_NOTHING = {
    "authors": "No document that uses {} names its authors.",
    "broader": "The graph knows of nothing that {} is a kind of." + _UNSTATED,
    "communities": "The corpus is too small to have topics.",
    "contents": "No work has sections, or none with such a title.",
    "counterexamples": "The graph knows of no counterexample to {}." + _UNSTATED,
    "definitions": "The corpus gives no general definition.",
    "depends-on": "It and its proof refer to no other result, and to no concept that a block defines.",
    "equivalences": "The graph knows of no such equivalence." + _UNSTATED,
    "examples": "The graph knows of no example of {}." + _UNSTATED,
    "facts": "The graph has no claim about {}." + _UNSTATED,
    "false-hits": "The chosen lists hold every one of the extractor's terms, or it has none in that tier.",
    "flagged-terms": "No term is flagged.",
    "misses": "The extractor found every term that the chosen lists hold.",
    "missing-from-nlab": "Every key term has an nLab page of its name or a near one.",
    "narrower": "The graph knows of no kind of {}." + _UNSTATED,
    "neighbours": "No concept is used with {} often enough to count. The query uses gives its sentences.",
    "prerequisites": "The definition of {} uses no other concept of the graph.",
    "similar-papers": "No other document shares one of its telling concepts.",
    "topic-concepts": "{} belongs to no topic. The query communities lists them.",
    "topic-papers": "{} belongs to no topic that has papers. The query communities lists them.",
    "uses": "No sentence is recorded for {}.",
}


def why_empty(graph: Reader, query: Query, bind: Bindings) -> str:
    """Sentences for a query that gave no rows. One that is not shipped is not run again."""
    if not query.name:
        return " ".join(_slips(graph, query.text))
    if any(graph.lacks(*need) for need in query.needs if query.name != "author-concepts"):
        return ""  # The answer's notice says what the graph lacks.
    return _too_strict(graph, query, bind) or _meaning(graph, query, bind)


def _slips(graph: Reader, sparql: str) -> Iterator[str]:
    def is_absent(iri: str | None) -> bool:
        return iri is not None and is_iri(iri) and not graph.ask("internal/node-exists", node=NamedNode(iri))

    bare = skeleton(sparql)
    absent = [name for name in dict.fromkeys(_NAME.findall(bare)) if is_absent(expand(name))]
    yield from (f"{name} is nowhere in the graph." for name in absent)
    if absent and (older := graph.lacks("classes and properties of later formats", FORMAT_VERSION)):
        yield older
    own = (found[0] for found in _OWN_NAME.finditer(sparql) if bare[found.start()] == ":")
    for name in dict.fromkeys(() if re.search(r"(?i)PREFIX\s*:", bare) else own):
        if is_absent(own_iri(name, graph.iris.base)):
            yield f"{name} is nowhere in the graph. A term's name is in the singular and in lower case."
    if label := _UNTAGGED_LABEL.search(sparql):
        yield f"Labels have a language: write {label[1]}@en."


def _too_strict(graph: Reader, query: Query, bind: Bindings) -> str:
    loosest = {name: RANGES[name].least for name in _THRESHOLDS if name in query.parameters}
    if query.name != "false-hits":  # There a higher minLists gives more rows.
        for loosened in (*({name: least} for name, least in loosest.items()), *[loosest] * (len(loosest) > 1)):
            if rows := len(graph.query(query, {**bind, **loosened})):
                settings = " and ".join(f"{name} {least}" for name, least in loosened.items())
                return f"Nothing meets the threshold. With {settings} it gives {counted(rows, 'row')}."
    return ""


def _meaning(graph: Reader, query: Query, bind: Bindings) -> str:
    terms = _terms(graph, bind)
    if terms and all(term.flagged or term.score is None for term in terms):
        return f"“{terms[0].label}” is no concept. {absence(graph, terms[0].label).message}"
    named = " or ".join(f"“{term.name}”" for term in terms) or "it"
    if query.name in ("prerequisites", "reading-order") and terms and not any(term.definition for term in terms):
        elsewhere = f" The nLab has it: {terms[0].nlab}." if terms[0].nlab else ""
        advice = curating(terms[0].name, "define", "YOUR DEFINITION")
        lack = f"Prerequisites come from a definition, and the corpus gives no general one of {named}."
        return f"{lack}{elsewhere} To give it one, {advice}"
    if query.name == "depends-on" and not graph.ask("internal/any-block"):
        return "The corpus has no numbered theorems or definitions, as books and papers have."
    if query.name == "reading-order":
        return "That work defines no concept." if bind else "Give a term or a document."
    return _NOTHING.get(query.name, "" if "author" in bind else "The graph has nothing of this kind.").format(named)


def _terms(graph: Reader, bind: Bindings) -> list[TermRecord]:
    names = [str(getattr(each, "value", each)) for each in bound_to("term", bind)]
    try:
        nodes = [node for name in names for node in graph.find_terms(name)]
    except UnknownTermError:  # A keyword that is in no text.
        return []
    return [term for node in nodes for term in from_facts(graph.ask("internal/term-facts", term=node))]
