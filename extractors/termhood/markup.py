"""What an author says of a phrase: by titles, emphasis and links, by defining it, and by abbreviating it."""

import re
from collections.abc import Iterator

from extractors.identity import term_key, word_key
from extractors.protocol import Mention
from extractors.termhood import cues as cue
from extractors.termhood.phrases import LONGEST
from extractors.termhood.roles import token_range
from extractors.text import Analysis, Definition

# A tallied key of the shape "ccc := cartesian closed category" records an abbreviation, and is no candidate.
STANDS_FOR = " := "
# From this confidence a definition is taken at its word.
CONFIDENT = 0.7

_INSIDE = {"title": cue.TITLE, "heading": cue.HEADING, "emphasis": cue.IN_EMPHASIS}
_EXACTLY = {"emphasis": cue.EMPHASISED, "link": cue.LINKED}
_ABBREVIATION = re.compile(
    r"(?<=\w) \((?:or |abbreviated |briefly,? |for short,? )?([A-Z][A-Za-z]{0,4}[A-Z]s?|[a-z]{3,5})(?:,? for short)?\)"
)
_SMALL_WORDS = frozenset({"of", "and", "with"})


class Markup:
    """The marks and definitions of one text, by token. Only phrases that start in `touched` gain a cue."""

    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis
        self.touched: dict[int, int] = {}
        self._exact: dict[tuple[int, int], int] = {}
        for kind, start, end, _ in analysis.text.marks:
            if kind == "definition" or not (span := token_range(analysis, start, end)):
                continue
            # A whole theorem in italics emphasises nothing.
            inside = 0 if kind == "emphasis" and len(span) > 2 * LONGEST else _INSIDE.get(kind, 0)
            for at in span:
                self.touched[at] = self.touched.get(at, 0) | inside
            self._exact[span[0], span[-1]] = _EXACTLY.get(kind, 0)
        for definition in analysis.definitions:
            for at in self._defined_span(definition):
                self.touched[at] = self.touched.get(at, 0) | cue.IN_DEFINED

    def cues(self, first: int, last: int, cues: int) -> int:
        found = self.touched[first] & self.touched.get(last, 0) | self._exact.get((first, last), 0)
        return found | cue.WHOLE_IN_TITLE if found & cue.TITLE and cues & cue.WHOLE else found

    def complete(self, mentions: list[Mention]) -> list[Mention]:
        """Add the defined terms and abbreviations to the mentions that patterns found."""
        definitions = self._analysis.definitions
        indexed = {term_key(mark.value) for mark in self._analysis.text.marks if mark.kind == "index"}
        genera = {definition.genus for definition in definitions}
        wanted = {definition.key for definition in definitions} | genera | indexed
        rows: dict[str, list[int]] = {}
        if wanted:
            for row, mention in enumerate(mentions):
                if mention.key in wanted:
                    rows.setdefault(mention.key, []).append(row)
        for keys, bit in ((genera, cue.GENUS), (indexed, cue.LINKED)):
            for key in keys & rows.keys():
                mentions[rows[key][0]] = _with(mentions[rows[key][0]], bit)
        for definition in definitions:
            bit = cue.DEFINED if definition.confidence >= CONFIDENT else cue.WEAKLY_DEFINED
            near = (
                row for row in rows.get(definition.key, ()) if mentions[row].start <= definition.at < mentions[row].end
            )
            if (found := next(near, None)) is not None:
                mentions[found] = _with(mentions[found], bit)
            elif span := self._defined_span(definition):
                start, end = self._analysis.tokens.span(span.start, span.stop)
                cues = bit | cue.UNPATTERNED | cue.WHOLE | cue.IN_DEFINED | self.cues(span[0], span[-1], 0)
                mentions.append(Mention(definition.key, definition.form, start, end, cues, 0.0))
        return mentions + list(self._abbreviations(mentions))

    def _defined_span(self, definition: Definition) -> range:
        """The tokens from `definition.at` that are words of its term: at least one."""
        keys = self._analysis.tokens.keys
        first = stop = token_range(self._analysis, 0, definition.at + 1).stop - 1
        if first < 0:
            return range(0)
        while (
            stop + 1 < min(len(keys), first + 2 * LONGEST)
            and keys[stop + 1]
            and f" {keys[stop + 1]} " in f" {definition.key} "
        ):
            stop += 1
        return range(first, stop + 1)

    def _abbreviations(self, mentions: list[Mention]) -> Iterator[Mention]:
        """A bracketed word whose letters are the initials of the phrase before it."""
        found = {match.start(): match for match in _ABBREVIATION.finditer(self._analysis.text.content)}
        if not found:
            return
        for row, mention in enumerate(mentions):
            if (match := found.get(mention.end)) and _abbreviates(match[1].removesuffix("s"), mention.form):
                mentions[row] = _with(mention, cue.ABBREVIATED)
                short = word_key(match[1].removesuffix("s"))
                yield Mention(short + STANDS_FOR + mention.key, match[1], *match.span(1))


def _with(mention: Mention, bit: int) -> Mention:
    return mention._replace(cues=mention.cues | bit)


def _abbreviates(short: str, form: str) -> bool:
    words = re.findall(r"[^\W\d_]+", form.lower())
    initials = ("".join(word[0] for word in words if word not in skipped) for skipped in (_SMALL_WORDS, ()))
    return short.lower() in initials
