"""Which names the graph holds: the extractors' choices, as curated, and the imported ones."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from extractors.identity import Key, choose_label, term_key
from extractors.protocol import Term
from extractors.tally import Tally, forms_by_key
from kg.model.curation import Curation, Decision

MOST_VARIANTS = 8


class Name(NamedTuple):
    """A key with its spellings, and the verdict of the first extractor or the curator if either has one."""

    key: Key
    label: str
    variants: tuple[str, ...]
    verdict: Term | None


@dataclass(frozen=True, slots=True)
class Inventory:
    """The first `judged` of the `names` are those with a verdict.

    Each term is counted in one way: `counted[i]` maps keys of extractor i's mentions to rows of `names`, and
    `spotted` does so for keys that no extractor tallied, which are looked for in the text.
    """

    names: list[Name]
    judged: int
    counted: list[dict[str, int]]
    spotted: dict[str, int]


def take_inventory(
    selections: Sequence[Sequence[Term]], tallies: Sequence[Tally], imported: Mapping[str, str], curation: Curation
) -> Inventory:
    merges = curation.merges()
    verdicts = _curated({term.key: term for term in selections[0]}, curation, merges)
    names: list[Name] = []
    counted: list[dict[str, int]] = []
    taken = set(merges)
    spotted: dict[str, int] = {}
    typed = _typed_forms(curation)
    for number, (selection, tally) in enumerate(zip(selections, tallies, strict=True)):
        chosen = [term for term in (selection if number else verdicts.values()) if term.key not in taken]
        rows = {key: len(names) + row for row, term in enumerate(chosen) for key in (*term.aliases, term.key)}
        rows.update({term.key: len(names) + row for row, term in enumerate(chosen)})
        forms = forms_by_key(tally, rows)
        for key in [key for key in rows if not forms[key]]:
            spotted[key], forms[key] = rows.pop(key), {typed.get(key, key): 1}
        names += [_name(term, forms, None if number else term) for term in chosen]
        taken.update(term.key for term in chosen)
        counted.append(rows)
    for key, label in imported.items():
        if key not in taken and key not in spotted:
            spotted[key] = len(names)
            names.append(Name(Key(key), label, (), None))
    labels = curation.of("relabel")
    names = [_relabelled(term, labels[term.key].value) if term.key in labels else term for term in names]
    return Inventory(names, len(verdicts), counted, spotted)


def _name(term: Term, forms: Mapping[str, Mapping[str, int]], verdict: Term | None) -> Name:
    label = choose_label(forms[term.key])
    written = Counter(forms[term.key])
    # Other names come before other spellings, however rare.
    names = [choose_label(forms[alias]) for alias in term.aliases]
    for alias in term.aliases:
        written.update(forms[alias])
    distinct = {label.lower(): label}
    for form in names + sorted(written, key=lambda form: (-written[form], form)):
        tidy = " ".join(form.split())
        distinct.setdefault(tidy.lower(), tidy)
    return Name(Key(term.key), label, tuple(sorted([*distinct.values()][1 : MOST_VARIANTS + 1])), verdict)


def _relabelled(term: Name, label: str) -> Name:
    return term._replace(label=label, variants=tuple(sorted({term.label, *term.variants} - {label})))


def _typed_forms(curation: Curation) -> dict[str, str]:
    typed = {term_key(decision.value): decision.value for decision in curation.of("merge").values()}
    return typed | {decision.key: decision.term for decision in curation.decisions}


def _curated(verdicts: dict[str, Term], curation: Curation, merges: Mapping[str, str]) -> dict[str, Term]:
    for key, decision in curation.of("accept", "reject").items():
        if decision.action == "accept":
            verdicts[key] = _because(verdicts.get(key, Term(key, 1.0, "")), decision)
    for decision in curation.decisions:
        if decision.action in ("relabel", "unlink") and decision.key in verdicts:
            verdicts[decision.key] = _because(verdicts[decision.key], decision)
    for key, decision in curation.of("merge").items():
        merged, into = verdicts.pop(key, None), verdicts.get(merges[key])
        if into := into or (merged and merged._replace(key=merges[key], aliases=())):
            aliases = (*into.aliases, key, *(merged.aliases if merged else ()))
            verdicts[into.key] = _because(into._replace(aliases=aliases), decision)
    return verdicts


def _because(term: Term, decision: Decision) -> Term:
    return term._replace(reason="; ".join(filter(None, (decision.reason, term.reason))))
