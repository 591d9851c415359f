"""A mathematician's decisions, from a spreadsheet. They outrank the machine's; a later row outranks an earlier."""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote_plus

from extractors.errors import MathkgError
from extractors.identity import term_key
from kg.document import Problem
from kg.indexes import Indexes
from kg.records import Links, NlabLink, WikidataLink
from kg.sources.tables import Row, read_table
from kg.spreadsheet import original_cell
from kg.term_lists import read_text

ACTIONS = {
    "accept": "accepted",
    "reject": "rejected",
    "merge": "merged",
    "relabel": "relabelled",
    "link": "linked",
    "unlink": "unlinked",
}
_NEEDS_VALUE = {"merge": "the term to merge into", "relabel": "the new label", "link": "a Wikidata ID or an nLab page"}
COLUMNS = {
    "term": ("term", "label", "concept"),
    "action": ("decision", "action"),
    "value": ("value", "target", "argument"),
    "note": ("note", "notes", "comment"),
}
_UNLINKABLE = ("", "nlab", "wikidata", "definition")
_ITEM = re.compile(r"(?:https?://(?:www\.)?wikidata\.org/(?:wiki|entity)/|wd:)?(Q\d+)", re.IGNORECASE)
_PAGE = re.compile(r"https?://(?:www\.)?ncatlab\.org/nlab/show/([^#]+)(?:#.*)?")


class Decision(NamedTuple):
    place: str
    action: str
    term: str
    key: str
    value: str
    note: str

    @property
    def reason(self) -> str:
        what = f"{self.term} merged into it" if self.action == "merge" else ACTIONS[self.action]
        what += f" from {self.value}" if self.action == "unlink" and self.value else ""
        return f"{what} by curation" + (f": {self.note}" if self.note else "")


@dataclass(frozen=True, slots=True)
class Curation:
    decisions: tuple[Decision, ...] = ()

    def of(self, *actions: str) -> dict[str, Decision]:
        """Each term's last decision of these kinds."""
        return {decision.key: decision for decision in self.decisions if decision.action in actions}

    def merges(self) -> dict[str, str]:
        """For each merged key, the key at the end of its chain of merges."""
        into = {key: term_key(decision.value) for key, decision in self.of("merge").items()}
        final = {}
        for key, target in into.items():
            seen = {key}
            while target in into and target not in seen:
                seen.add(target)
                target = into[target]
            if target in seen:
                raise MathkgError(f"{self.of('merge')[key].place}: the merges of {key!r} go round in a circle.")
            final[key] = target
        return final

    def unmatched(self, found: Container[str], indexes: Indexes) -> Iterator[Problem]:
        """The rows that name a term that is not among `found`, or a page that the index lacks."""
        for decision in self.decisions:
            if decision.key not in found:
                yield Problem(decision.place, f"curation of {decision.term!r} matches no term of the corpus")
            elif decision.action == "link" and not (_item(decision.value) or _page(decision.value, indexes)):
                yield Problem(decision.place, f"the nLab index has no page {decision.value!r}; give its URL")
            elif (other := _other_term(decision)) and other not in found:
                choices = "a term of the corpus, nlab, wikidata, definition, a Wikidata ID or an nLab URL"
                yield Problem(decision.place, f"{decision.value!r} is not {choices}")

    def relink(self, links: dict[str, Links], keys: Container[str], indexes: Indexes) -> dict[str, Links]:
        """`links`, with the decisions about the terms `keys` applied."""
        links = dict(links)
        for decision in self.decisions:
            if decision.action == "link" and decision.key in keys:
                links[decision.key] = _linked(links.get(decision.key, Links()), decision, indexes)
            elif decision.action == "unlink" and decision.key in links:
                links[decision.key] = _unlinked(links[decision.key], decision.value)
        return links

    def undefined(self) -> set[str]:
        """The keys whose definitions are to go."""
        return {each.key for each in self.decisions if each.action == "unlink" and each.value.lower() == "definition"}

    def unrelated(self) -> set[frozenset[str]]:
        """The pairs of keys that no edge of the hierarchy may join."""
        return {frozenset({each.key, other}) for each in self.decisions if (other := _other_term(each))}


def _item(value: str) -> str:
    return found[1].upper() if (found := _ITEM.fullmatch(value)) else ""


def _page(value: str, indexes: Indexes) -> str:
    """A URL is taken at its word, but a name must be in the index."""
    if url := _PAGE.fullmatch(value):
        return unquote_plus(url[1])
    return value if value in indexes.nlab_names.values() else indexes.nlab_names.get(term_key(value), "")


def _other_term(decision: Decision) -> str:
    """The key of the term that an `unlink` names, if it names one."""
    value = decision.value
    is_term = decision.action == "unlink" and not (
        value.lower() in _UNLINKABLE or _item(value) or _PAGE.fullmatch(value)
    )
    return term_key(value) if is_term else ""


def _linked(links: Links, decision: Decision, indexes: Indexes) -> Links:
    if qid := _item(decision.value):
        known = indexes.catalogue.items.get(qid)
        label, description = (known.label, known.description) if known else ("", "")
        return links._replace(wikidata=WikidataLink(qid, label, description, True, 1.0, decision.reason))
    page = _page(decision.value, indexes)
    return links._replace(nlab=NlabLink(page, decision.reason)) if page else links


def _unlinked(links: Links, value: str) -> Links:
    """Naming an item or a page undoes only a link to that one."""
    (page, item), url = links, _PAGE.fullmatch(value)
    drop_page = value.lower() in ("", "nlab") or (page and url and page.page == unquote_plus(url[1]))
    drop_item = value.lower() in ("", "wikidata") or (item and item.qid == _item(value))
    return Links(None if drop_page else page, None if drop_item else item)


def read_curation(path: Path) -> Curation:
    field_of = {name: field for field, names in COLUMNS.items() for name in names}
    lines = read_text(path).splitlines(keepends=True)
    try:
        header, rows = read_table(lines, lambda cell: cell.lower() in field_of)
        table = list(rows)
    except MathkgError as error:
        raise MathkgError(f"{path}: {error}.") from error
    fields = [field_of.get(name.lower(), "") for name in header]
    if not {"term", "action"} <= set(fields):
        raise MathkgError(f"{path} needs a header row with the columns term, decision, value and note.")
    decisions = [decision for row in table if (decision := _decision(fields, row, path))]
    renamed = {term_key(decision.value): decision.term for decision in decisions if decision.action == "relabel"}
    curation = Curation(tuple(_by_old_names(decision, renamed) for decision in decisions))
    curation.merges()
    return curation


def _by_old_names(decision: Decision, renamed: dict[str, str]) -> Decision:
    """A row may call a term by the label that another row gave it."""
    if decision.action == "relabel":
        return decision
    key = term_key(renamed.get(decision.key, decision.term))
    names_term = decision.action == "merge" or _other_term(decision)
    return decision._replace(key=key, value=(names_term and renamed.get(term_key(decision.value))) or decision.value)


def _decision(fields: list[str], row: Row, path: Path) -> Decision | None:
    """None for a row without a decision, so that a listing of all terms can be marked up in place."""
    cells = dict(zip(fields, (" ".join(original_cell(cell).split()) for cell in row.cells), strict=False))
    term, action, value, note = (cells.get(field, "") for field in COLUMNS)
    place, action = f"{path.name}:{row.line}", action.lower()
    if not action:
        return None
    if action not in ACTIONS:
        raise MathkgError(f"{place}: unknown decision {action!r}. Choose from {', '.join(ACTIONS)}.")
    if not term_key(term):
        raise MathkgError(f"{place}: {action} needs a term.")
    if action in _NEEDS_VALUE and not term_key(value):
        raise MathkgError(f"{place}: {action} needs {_NEEDS_VALUE[action]} in the value column.")
    if action == "link" and "://" in value and not (_ITEM.fullmatch(value) or _PAGE.fullmatch(value)):
        raise MathkgError(f"{place}: {value} is neither a Wikidata item nor an nLab page.")
    return Decision(place, action, term, term_key(term), value, note)
