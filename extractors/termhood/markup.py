"""What an author says of a phrase: by titles, emphasis and links, by defining it, and by abbreviating it."""

import re
from collections.abc import Iterator

from extractors.identity import term_key, word_key
from extractors.language.discourse import is_boilerplate
from extractors.protocol import Mention
from extractors.termhood import cues as cue
from extractors.termhood.phrases import LONGEST, word_cues
from extractors.termhood.roles import token_range
from extractors.text import Analysis, Definition

# A tallied key such as "ccc := cartesian closed category" records an abbreviation, and is no candidate.
STANDS_FOR = " := "
# From this confidence a definition has markup behind it as well as phrasing.
CONFIDENT = 0.7

_INSIDE = {"title": cue.TITLE, "heading": cue.HEADING, "emphasis": cue.IN_EMPHASIS}
_EXACTLY = {"emphasis": cue.EMPHASISED, "link": cue.LINKED}
_ABBREVIATION = re.compile(
    r" \((?:or |abbreviated |briefly,? |for short,? )?([A-Z][A-Za-z]{0,4}[A-Z]|[a-z]{3,5}?)s?(?:,? for short)?\)"
)
_SMALL_WORDS = ("of", "and", "with")


def with_markup(mentions: list[Mention], analysis: Analysis) -> list[Mention]:
    """The mentions with the cues of marks and definitions, and with the defined terms and abbreviations added."""
    if analysis.text.marks or analysis.definitions:
        defined = [(definition, _defined_span(analysis, definition)) for definition in analysis.definitions]
        _add_definitions(mentions, defined)
        _add_entries(mentions, analysis)
        _add_marks(mentions, analysis, [span for _, span in defined])
    return mentions + list(_abbreviations(mentions, analysis.text.content))


def _defined_span(analysis: Analysis, definition: Definition) -> tuple[int, int]:
    """The characters from `definition.at` that are words of its term: at least one token."""
    tokens = analysis.tokens
    first = max(token_range(analysis, 0, definition.at + 1).stop - 1, 0)
    following = range(first + 1, min(len(tokens.keys), first + 2 * LONGEST))
    stop = next((at for at in following if f" {tokens.keys[at]} " not in f" {definition.key} "), following.stop)
    return tokens.span(first, stop)


def _add_definitions(mentions: list[Mention], defined: list[tuple[Definition, tuple[int, int]]]) -> None:
    rows = {(mention.key, mention.start): row for row, mention in enumerate(mentions)}
    for definition, (start, end) in defined:
        bit = cue.DEFINED if definition.confidence >= CONFIDENT else cue.WEAKLY_DEFINED
        if (row := rows.get((definition.key, start))) is not None:
            mentions[row] = _with(mentions[row], bit)
        elif not is_boilerplate(definition.key):
            cues = bit | cue.UNPATTERNED | cue.WHOLE | word_cues(definition.form)
            mentions.append(Mention(definition.key, definition.form, start, end, cues, 0.0))


def _add_entries(mentions: list[Mention], analysis: Analysis) -> None:
    for kind, start, end, _ in analysis.text.marks:
        if kind == "entry" and (key := term_key(form := analysis.text.content[start:end])):
            row = next((row for row, found in enumerate(mentions) if (found.key, found.start) == (key, start)), None)
            if row is None:
                mentions.append(
                    Mention(key, form, start, end, cue.ENTRY | cue.UNPATTERNED | cue.WHOLE | word_cues(form))
                )
            else:
                mentions[row] = _with(mentions[row], cue.ENTRY)


def _add_marks(mentions: list[Mention], analysis: Analysis, defined: list[tuple[int, int]]) -> None:
    # For the start of each token within a mark, the mark's cue and its end.
    covering: dict[int, list[tuple[int, int]]] = {}
    exact: dict[tuple[int, int], int] = {}
    marks = [(_INSIDE.get(kind, 0), _EXACTLY.get(kind, 0), start, end) for kind, start, end, _ in analysis.text.marks]
    for inside, exactly, start, end in marks + [(cue.IN_DEFINED, 0, start, end) for start, end in defined]:
        span = token_range(analysis, start, end) if inside or exactly else range(0)
        # A whole theorem in italics emphasises nothing.
        if span and not (exactly and len(span) > 2 * LONGEST):
            for at in span:
                covering.setdefault(analysis.tokens.starts[at], []).append((inside, end))
            exact[analysis.tokens.span(span.start, span.stop)] = exactly
    # These hold of a key in the whole text, and are counted at its first mention.
    once: dict[str, int] = {term_key(mark.value): cue.LINKED for mark in analysis.text.marks if mark.kind == "index"}
    once |= {definition.genus: cue.GENUS for definition in analysis.definitions}
    for row, mention in enumerate(mentions):
        if mention.start in covering or mention.key in once:
            bits = once.pop(mention.key, 0) | exact.get((mention.start, mention.end), 0)
            for inside, end in covering.get(mention.start, ()):
                bits |= inside if mention.end <= end else 0
            mentions[row] = _with(
                mention, bits | (cue.WHOLE_IN_TITLE if bits & cue.TITLE and mention.cues & cue.WHOLE else 0)
            )


def _abbreviations(mentions: list[Mention], content: str) -> Iterator[Mention]:
    """Each bracketed word whose letters are the initials of the phrase before it. That phrase gains a cue."""
    bracketed = {match.start(): match for match in _ABBREVIATION.finditer(content)}
    for row, mention in enumerate(mentions if bracketed else ()):
        if (match := bracketed.get(mention.end)) and _abbreviates(match[1], mention.form):
            mentions[row] = _with(mention, cue.ABBREVIATED)
            yield Mention(word_key(match[1]) + STANDS_FOR + mention.key, match[1], *match.span(1))


def _abbreviates(short: str, form: str) -> bool:
    words = re.findall(r"[^\W\d_]+", form.lower())
    initials = ("".join(word[0] for word in words if word not in skipped) for skipped in (_SMALL_WORDS, ()))
    return short.lower() in initials


def _with(mention: Mention, bits: int) -> Mention:
    key, form, start, end, cues, weight = mention
    return Mention(key, form, start, end, cues | bits, weight)
