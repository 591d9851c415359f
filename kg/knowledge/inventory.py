"""Which names the graph holds: the extractors' choices, as curated, and the imported ones."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from extractors.identity import Key, choose_label, singular, term_key
from extractors.protocol import Term
from extractors.tally import Tally, forms_by_key
from kg.knowledge.spoken import Spoken, spoken_of
from kg.model.curation import Curation, Decision

MOST_VARIANTS = 8


class Name(NamedTuple):
    """A key with its spellings, and the verdict of the first extractor or the curator if either has one."""

    key: Key
    label: str
    variants: tuple[str, ...]
    verdict: Term | None

    @property
    def has_plural(self) -> bool:
        heads = (form.partition(" of ")[0].rpartition(" ")[2] for form in self.variants)
        return any(singular(head) != head for head in heads)


@dataclass(frozen=True, slots=True)
class Inventory:
    """The first `judged` of the `names` are those with a verdict.

    Each name is counted in one way: `counted[i]` maps keys of extractor i's mentions to rows of `names`, `spoken` does
    so for those that only a definition or a statement gave, and `spotted` for those that are looked for in the text.
    The `adjectives` that are no terms have the rows after the last name's.
    """

    names: list[Name]
    judged: int
    counted: list[dict[str, int]]
    spoken: dict[str, int]
    spotted: dict[str, int]
    adjectives: list[Name]
    usage: Spoken

    @property
    def row_of(self) -> dict[str, int]:
        """The row of each key that has a verdict, abbreviations included."""
        rows = self.spotted | self.spoken | self.counted[0]
        return {key: row for key, row in rows.items() if row < self.judged}


def take_inventory(
    selections: Sequence[Sequence[Term]],
    tallies: Sequence[Tally],
    spoken: Tally,
    imported: Mapping[str, str],
    curation: Curation,
    *,
    adds_spoken: bool,
) -> Inventory:
    """With `adds_spoken`, a name that the text defines or states something of is a term, chosen or not."""
    verdicts = {term.key: term for term in selections[0]}
    if adds_spoken:
        chosen = {key for term in selections[0] for key in (term.key, *term.aliases)}
        verdicts |= {term.key: term for term in spoken_of(spoken, chosen, set(tallies[0].keys))}
    verdicts = _curated(verdicts, curation)
    names: list[Name] = []
    counted: list[dict[str, int]] = []
    taken: set[str] = set()
    said: dict[str, int] = {}
    spotted: dict[str, int] = {}
    typed: dict[str, str] = {
        term_key(phrase): phrase for each in curation.decisions for phrase in (each.value, each.term)
    }
    for number, (selection, tally) in enumerate(zip(selections, tallies, strict=True)):
        own = [term for term in (selection if number else verdicts.values()) if term.key not in taken]
        rows = {key: len(names) + row for row, term in enumerate(own) for key in term.aliases}
        rows.update({term.key: len(names) + row for row, term in enumerate(own)})
        forms = forms_by_key(tally, rows)
        for key, written in forms_by_key(spoken, [key for key in rows if not forms[key]]).items():
            is_spoken = written and key not in typed
            (said if is_spoken else spotted)[key] = rows.pop(key)
            forms[key] = written if is_spoken else {typed.get(key, key): 1}
        names += [_name(term, forms, None if number else term) for term in own]
        taken.update(term.key for term in own)
        counted.append(rows)
    for key, label in imported.items():
        if key not in taken and key not in spotted:
            spotted[key] = len(names)
            names.append(Name(Key(key), label, (), None))
    labels = curation.of("relabel")
    names = [_relabelled(name, labels[name.key].value) if name.key in labels else name for name in names]
    usage = Spoken.from_tally(spoken)
    adjectives = forms_by_key(spoken, [key for key in usage.predicates if key not in verdicts])
    said |= {key: len(names) + row for row, key in enumerate(adjectives)}
    others = [Name(Key(key), choose_label(forms), (), None) for key, forms in adjectives.items()]
    return Inventory(names, len(verdicts), counted, said, spotted, others, usage)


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


def _curated(verdicts: dict[str, Term], curation: Curation) -> dict[str, Term]:
    """Whatever the curator accepts, defines, merges or relates is a term."""
    for key, decision in curation.vouched().items():
        verdicts.setdefault(key, Term(key, 1.0, "" if decision.action == "accept" else "named by curation"))
    for decision in curation.decisions:
        if decision.action in ("accept", "relabel", "unlink") and decision.key in verdicts:
            verdicts[decision.key] = _because(verdicts[decision.key], decision)
        elif decision.action == "merge" and (into := verdicts.get(decision.other)):
            verdicts[into.key] = _because(into, decision)
    return verdicts


def _because(term: Term, decision: Decision) -> Term:
    return term._replace(reason="; ".join(filter(None, (decision.reason, term.reason))))
