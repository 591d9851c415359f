"""The `opentapioca` extractor: a term is a name from the indexes that means, where it stands, what they mean by it."""

import hashlib
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import accumulate
from typing import TYPE_CHECKING

from extractors.grounding.annotator import Annotator, annotate_choices
from extractors.grounding.catalogue import Catalogue
from extractors.grounding.disambiguation import LEAST_CONFIDENCE, disambiguate
from extractors.grounding.names import everyday_senses, is_linkable
from extractors.grounding.usage import Usage
from extractors.identity import join_keys, term_key, term_label
from extractors.protocol import Mention, Term, best_first
from extractors.text import Analysis, Tokens

if TYPE_CHECKING:
    from extractors.tally import Tally

NEARBY_CHARACTERS = 200  # the widest gap that OpenTapioca's training tries
_LONGEST_NAME = 12  # tokens
# Mention cues.
_LINKED, _ON_NLAB = 1, 2


class OpenTapioca:
    """Spots the names of Wikidata items and nLab pages, and abstains where their sense is in doubt.

    With `server`, that OpenTapioca server does both instead.
    """

    name = "opentapioca"
    needs_parse = False
    informed_by = frozenset({"nlab"})

    def __init__(self, catalogue: Catalogue, nlab_names: Mapping[str, str], server: Annotator | None = None) -> None:
        self._catalogue = Catalogue.from_items(()) if server else catalogue
        self._nlab_names = {} if server else dict(nlab_names)
        self._server = server

    @property
    def description(self) -> str:
        if self._server:
            return "The names that an OpenTapioca server links to Wikidata"
        return "Names of Wikidata items and nLab pages, spotted and disambiguated by OpenTapioca's method"

    @cached_property
    def settings(self) -> str:
        sources = (
            self._server and self._server.url,
            list(self._catalogue.items.values()),
            sorted(self._nlab_names.items()),
        )
        return hashlib.sha256(repr(sources).encode()).hexdigest()

    def find(self, analysis: Analysis) -> Iterator[Mention]:
        return self._ask(self._server, analysis.text.content) if self._server else self._link(analysis)

    def select(self, tally: "Tally") -> Sequence[Term]:
        """The names that were linked anywhere, ranked by their mentions' total confidence."""
        terms = []
        for key, cues, weight, uses in zip(
            tally.keys, tally.cues.tolist(), tally.weight.tolist(), tally.frequency.tolist(), strict=True
        ):
            if any(cues):
                reason = f"linked to Wikidata in {cues[0]} of {uses} uses" if cues[0] else "the name of an nLab page"
                terms.append(Term(key, round(weight / (1 + weight), 6), reason))
        return best_first(terms)

    def _ask(self, server: Annotator, content: str) -> Iterator[Mention]:
        for start, end, choice in annotate_choices(server, content):
            yield Mention(term_key(content[start:end]), content[start:end], start, end, _LINKED, choice.confidence)

    def _link(self, analysis: Analysis) -> Iterator[Mention]:
        mentions = list(self._spot(analysis))
        starts = [mention.start for mention in mentions]
        uses: defaultdict[str, list[Mention]] = defaultdict(list)
        nearby: defaultdict[str, set[str]] = defaultdict(set)
        for mention in mentions:
            first = bisect_left(starts, mention.start - NEARBY_CHARACTERS)
            stop = bisect_right(starts, mention.end + NEARBY_CHARACTERS)
            uses[mention.key].append(mention)
            nearby[mention.key].update(other.key for other in mentions[first:stop])
        spots = [
            Usage(key, term_label(found[-1].form), 1, sorted(nearby[key] - {key}), self._nlab_names.get(key, ""))
            for key, found in uses.items()
        ]
        choices = disambiguate(spots, self._catalogue)
        for mention in mentions:
            confidence = choices[mention.key].confidence if mention.key in choices else 0.0
            if confidence >= LEAST_CONFIDENCE:
                yield mention._replace(cues=_LINKED, weight=confidence)
            elif mention.key in self._nlab_names and not everyday_senses(mention.key):
                yield mention._replace(cues=_ON_NLAB, weight=LEAST_CONFIDENCE)
            else:
                yield mention._replace(weight=confidence)

    def _spot(self, analysis: Analysis) -> Iterator[Mention]:
        """Names used as nouns. As in Solr's `NO_SUB` mode, one inside another is dropped; overlaps stay."""
        tokens = analysis.tokens
        for sentence in tokens.sentences:
            covered = sentence.start
            for first in sentence:
                key, stop = self._longest_name(tokens, first, sentence.stop)
                if stop > max(covered, first):
                    covered = stop
                    start, end = tokens.span(first, stop)
                    yield Mention(key, analysis.text.content[start:end], start, end)

    def _longest_name(self, tokens: Tokens, first: int, limit: int) -> tuple[str, int]:
        longest = "", first
        if tokens.keys[first]:
            for stop in range(first + 1, min(first + _LONGEST_NAME, limit) + 1):
                key = join_keys(tokens.keys[first:stop])
                if key.strip("$") not in self._openings:
                    break
                is_name = key in self._catalogue.senses or key in self._nlab_names
                if is_name and tokens.tags[stop - 1].startswith("NN") and is_linkable(key):
                    longest = key, stop
        return longest

    @cached_property
    def _openings(self) -> frozenset[str]:
        """Every name's first word, its first two, and so on."""
        names = (*self._catalogue.senses, *self._nlab_names)
        return frozenset(start for name in names for start in accumulate(name.strip("$").split(), "{} {}".format))
