"""All that one text says of the things that it names, whichever extractor is at work."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from extractors.definitions.entries import pages, subjects_of
from extractors.definitions.synonyms import Synonym, synonyms
from extractors.grammar.passage import Passage, passage_of
from extractors.grammar.phrases import adjective_phrase
from extractors.grammar.shapes import pattern
from extractors.identity import head_of, term_key
from extractors.identity.notation import standard_category
from extractors.statements import Statement, find_statements
from extractors.statements.believing import believability
from extractors.text import Analysis, Definition, Mention

# The cues of a spoken name: how the text speaks of it.
STATED, DEFINED, QUALIFIED, PREDICATE, OWNED = 1, 2, 4, 8, 16

_PREDICATE = pattern("[IS BE] NOT? ALSO* (?P<words> WORD{1,5}+ ) (?= [STOP COMMA AND OR IF SEMICOLON CLOSE] | $ )")
_COMMON_VERBS = ("is", "quality", "has")
_OWNED = pattern("HEAD (?= FORMULA? OF )")


class Sayings(NamedTuple):
    """`spoken` are the names that the rest speak of, and the adjectives that stand alone after "is"."""

    definitions: Sequence[Definition]
    synonyms: Sequence[Synonym]
    statements: Sequence[Statement]
    spoken: Sequence[Mention]


def sayings_in(analysis: Analysis, passage: Passage | None = None) -> Sayings:
    """Give the analysis's `passage` if it is at hand."""
    passage = passage or passage_of(analysis.text, analysis.tokens)
    definitions = _with_title(passage, analysis.definitions)
    statements = find_statements(passage, analysis.definitions)
    second_names = [*synonyms(passage, analysis.definitions), *_aliases(analysis)]
    spoken = [*_named(passage, definitions, second_names, statements), *_predicates(passage), *_owned(passage)]
    return Sayings(definitions, second_names, statements, list(dict.fromkeys(spoken)))


def _with_title(passage: Passage, definitions: Sequence[Definition]) -> list[Definition]:
    """The first definition of a title's subject is the page's own, and has the title's setting."""
    found, subjects = list(definitions), subjects_of(passage)
    undefined = []
    for subject in subjects:
        own = [place for place, each in enumerate(found) if subject.key in (each.key, each.adjective)]
        if not own:
            undefined.append(subject)
        for place in own[:1] + [later for later in own[1:] if "title" in found[later].evidence]:
            signs = dict.fromkeys(["title", *found[place].evidence.split(", ")])
            setting = (subject.setting,) if subject.setting else found[place].setting
            evidence = ", ".join([*signs, *subject.signs])
            found[place] = found[place]._replace(evidence=evidence, setting=setting)
    return [*pages(passage, undefined), *found]


def _aliases(analysis: Analysis) -> Iterator[Synonym]:
    for kind, start, end, aliases in analysis.text.marks[:1]:
        if kind == "title" and aliases:
            key = term_key(analysis.text.content[start:end])
            yield from (Synonym(key, other, 0, 0) for other in map(term_key, aliases.splitlines()) if other != key)


def _named(
    passage: Passage,
    definitions: Sequence[Definition],
    second_names: Sequence[Synonym],
    statements: Sequence[Statement],
) -> Iterator[Mention]:
    for definition in definitions:
        yield Mention(definition.key, definition.form, definition.at, definition.at + 1, DEFINED)
    for _, other, start, end in second_names:
        if start < end:
            yield Mention(other, " ".join(passage.content[start:end].split()), start, end, DEFINED)
    for statement in statements:
        if (not statement.hedged or statement.conclusion.verb not in _COMMON_VERBS) and believability(statement) > 0:
            subject, conclusion = statement.premises[0], statement.conclusion
            for verb, key, start, end, *_ in (subject, conclusion):
                if verb == "quality":
                    key = f"{key} {head_of(subject.key)}"
                if start < end:
                    form = _form(key, passage.content[start:end])
                    yield Mention(key, form, start, end, QUALIFIED if verb == "quality" else STATED)


def _form(key: str, written: str) -> str:
    """The name as it is written, or as its key has it where a symbol or an ellipsis breaks up its words."""
    written = " ".join(written.split())
    head, _, members = key.partition(" of ")
    last = written.rpartition(" of ")[2].partition(" and ")[0]
    last = last if last[:1].islower() or not last[1:].islower() or " " not in last else last[0].lower() + last[1:]
    forms = [written, f"{head} of {last}" if members else f"{key.rpartition(' ')[0]} {written}"]
    forms += (f"{written} {head_of(key)}", standard_category(written))
    return next((form for form in forms if term_key(form) == key), key)


def _predicates(passage: Passage) -> Iterator[Mention]:
    for found in _PREDICATE.finditer(passage.shape):
        phrase = adjective_phrase(passage, *found.span("words"))
        if phrase and phrase.stop == found.end("words"):
            start, end = passage.tokens.span(phrase.first, phrase.stop)
            yield Mention(phrase.key, " ".join(passage.content[start:end].split()), start, end, PREDICATE)


def _owned(passage: Passage) -> Iterator[Mention]:
    """A subgroup is a subgroup *of* something, and so a part; a submartingale is not."""
    keys = passage.tokens.keys
    for at in (found.start() for found in _OWNED.finditer(passage.shape)):
        if keys[at].startswith("sub"):
            yield Mention(keys[at], keys[at], *passage.tokens.span(at, at + 1), OWNED)
