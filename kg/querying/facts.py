"""What is known of a term, as sentences with their sources."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from kg.model.vocabulary import expand
from kg.querying.citations import Use

# In the order in which they are shown.
_WORDINGS = {
    "skos:broader": "Every {} is {a}",
    "mk:instanceOf": "The {} is {a}",
    "mk:has": "Every {} has {part}",
    "mk:preserves": "Every {} preserves {part}",
    "mk:equivalentTo": "The {one} is equivalent to the {other}",
    "mk:leftAdjointTo": "The {} is left adjoint to the {}",
    "mk:generalizes": "The {one} generalizes the {other}",
    "mk:notBroader": "Not every {} is {a}",
    "mk:notInstanceOf": "The {} is not {a}",
    "mk:synonymOf": "“{}” is another name for “{}”",
}
# What is inferred from "has limits" is in no sentence, and is had in the plural all the same.
_SIZES = ("binary ", "countable ", "finite ")
_BY_NAME = re.compile("its name|narrows it")
_NAMES = {str(expand(name)): name for name in _WORDINGS}


class Named(NamedTuple):
    iri: str
    label: str


class Fact(NamedTuple):
    """`relation` is a property such as `skos:broader`. With anything `given`, it holds only under such hypotheses."""

    subject: Named
    relation: str
    object: Named
    given: tuple[Named, ...]
    confidence: float | None
    reason: str
    sources: tuple[Use, ...]

    @property
    def is_by_name(self) -> bool:
        """Whether it rests on no sentence, and the name shows it: a finite group is a group."""
        return not self.sources and bool(_BY_NAME.search(self.reason))

    @property
    def is_news(self) -> bool:
        """A kind that the name shows is left to the hierarchy."""
        is_plain = self.is_by_name or (
            self.subject.label.endswith(f" {self.object.label}") and " " not in self.object.label
        )
        return not (self.relation == "skos:broader" and is_plain)

    @property
    def quotation(self) -> str:
        """Without its hypotheses a claim would read as a falsehood, so then only the author's own words will do."""
        return self.sources[0].text if self.given and self.sources else ""

    @property
    def wording(self) -> str:
        """The claim as a sentence, without its hypotheses."""
        label = self.object.label
        article = "an" if label[0].lower() in "aeiouéœ∞" and not label.lower().startswith(("uni", "eu", "one")) else "a"
        head, of, rest = label.partition(" of ")
        plural = re.compile(rf"\b{re.escape(head[:-2])}\w{{2,4}}s\b{re.escape(of + rest)}")
        written = next(filter(None, (plural.search(use.text) for use in self.sources)), None)
        one = f"{article} {label}"
        part = written[0] if written else f"{label}s" if label.startswith(_SIZES) else one
        ends = {"one": _as_one_thing(self.subject.label), "other": _as_one_thing(label)}
        return _WORDINGS[self.relation].format(self.subject.label, label, a=one, part=part, **ends)


def news(facts: Iterable[Fact]) -> list[Fact]:
    """Those worth a line. One that is shown as its sentence stands for all that the sentence makes."""
    return list({fact.quotation or fact: fact for fact in facts if fact.is_news}.values())


def _as_one_thing(label: str) -> str:
    return label if "category of " in label else f"notion of {label}"


def facts_from(rows: Iterable[Mapping[str, Any]]) -> list[Fact]:
    """From the rows of `term-claims`. Those without hypotheses come first."""
    order = list(_WORDINGS)
    return sorted(
        _facts(rows),
        key=lambda fact: (bool(fact.given), order.index(fact.relation), not fact.sources, fact.object.label),
    )


def _facts(rows: Iterable[Mapping[str, Any]]) -> Iterator[Fact]:
    for _, group in groupby(rows, key=itemgetter("evidence")):
        own = list(group)
        first = own[0]
        yield Fact(
            Named(first["subject"], first["subjectName"]),
            _NAMES[first["property"]],
            Named(first["object"], first["objectName"]),
            tuple(dict.fromkeys(Named(row["given"], row["givenName"]) for row in own if row["given"])),
            first["confidence"],
            first["reason"],
            tuple(dict.fromkeys(Use.from_row(row) for row in own if row["sentence"])),
        )
