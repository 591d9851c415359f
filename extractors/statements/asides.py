"""What a sentence says in passing, whatever its main verb: lists of examples, counterexamples, equivalences."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator

from extractors.grammar.passage import Passage
from extractors.grammar.phrases import Phrase, noun_phrase, phrase_before
from extractors.grammar.shapes import CODE, codes
from extractors.identity import head_of
from extractors.statements.clauses import Clause, Subject, ending_at, subjects_at
from extractors.statements.predicates import LEADS, after, kind, named_phrase, predicates, trait_of, words_at
from extractors.statements.records import Statement, Trait
from extractors.statements.scope import Scope

# In such a sentence nothing is taken for granted.
_DOUBT = re.compile(
    r"\b(?:whether|if|when|conjectur\w+|question|ask\w*|would|might|could|suppos\w+|assum\w+|unknown|open problem|hope"
    r"|expect\w*|conditions?|false|cannot|no|never|without)\b",
    re.IGNORECASE,
)
_ENDS = codes("STOP COMMA AND SEMICOLON COLON OPEN CLOSE")
_AND, _TO = re.compile(r"and "), re.compile(r"to ")
_INCLUDE = re.compile(r"(?:include|are) (?:: )?")
_THAT_OF = re.compile(r"(?:that|the one) of ")
_AS = re.compile(
    r"as (?:precisely |exactly )?(?:an? |those |the (?=\S+ (?:that|which|with|whose) ))?(?:certain |special )?"
)
_GLOSS = re.compile(
    r"(?:[,:] (?:(?:which|these|it) (?:is|are)|i\.e\.|that is|namely)(?: ,)? (?:an? )?(?:certain |special )?"
    r"|, an? (?=(?:\w+ )?(?:kind|class|type|sort) of ))"
    r"(?:(?:\w+ )?(?:kind|class|type|sort) of )?"
)
_IS = re.compile(r"(?:is|are) ")

Reader = Callable[[Passage, int, int, range], Iterator[Clause]]


def said_in_passing(passage: Passage, sentence: range, scope: Scope) -> Iterator[Statement]:
    tokens = passage.tokens
    start, end = tokens.span(sentence.start, sentence.stop)
    for cue in _CUES.finditer(passage.content, start, end):
        if _DOUBT.search(passage.content, start, end):
            return
        first, stop = bisect_left(tokens.starts, cue.start()), bisect_left(tokens.starts, cue.end())
        wording = cue.lastgroup or ""
        for clause in _READERS[wording](passage, first, stop, sentence):
            yield from scope.statements(clause, start, wording.replace("_", " "))


def _whole(passage: Passage, first: int, limit: int) -> Phrase | None:
    """A noun phrase after "the notion of" or the like, if nothing narrows it."""
    phrase = named_phrase(passage, after(passage, first, limit, LEADS), limit)
    return phrase if phrase and (phrase.stop >= limit or passage.shape[phrase.stop] in _ENDS) else None


def _clause(passage: Passage, subject: Phrase, trait: Trait) -> Clause:
    definite = not subject.plural and passage.shape[subject.first - 1] == CODE["THE"]
    return Clause(
        (Subject("the" if definite else "plural", (trait_of(passage, "is", subject),)),), (trait,), 0, "closed"
    )


def _listed(passage: Passage, general: Phrase | None, first: int, limit: int) -> Iterator[Clause]:
    subjects, stop = subjects_at(passage, first, limit)
    if stop < limit and passage.shape[stop] not in _ENDS:
        subjects = subjects[:-1]
    if general and general.plural and (own := tuple(s for s in subjects if s.quantifier in ("plural", "the"))):
        yield Clause(own, (trait_of(passage, "is", general),), stop, "closed")


def _such_as(passage: Passage, first: int, stop: int, sentence: range) -> Iterator[Clause]:
    stop += passage.shape[stop : stop + 1] == CODE["COMMA"]
    yield from _listed(passage, phrase_before(passage, first, sentence), stop, sentence.stop)


def _examples(passage: Passage, first: int, stop: int, sentence: range) -> Iterator[Clause]:
    """ "Examples of Bs include…", and "an example of an A which is not B"."""
    general = noun_phrase(passage, stop, sentence.stop)
    if general and (verb := words_at(passage, general.stop, sentence.stop, _INCLUDE)):
        yield from _listed(passage, general, verb[1], sentence.stop)
    else:
        yield from _counterexample(passage, first, stop, sentence)


def _counterexample(passage: Passage, first: int, stop: int, sentence: range) -> Iterator[Clause]:
    """ "There is an A which is not B": not every A is."""
    read = kind(passage, stop + (passage.shape[stop : stop + 1] == CODE["A"]), sentence.stop)
    if not read or not read.traits[-1].negated or read.traits[-1].verb not in ("is", "quality"):
        return
    is_followed = words_at(passage, read.stop, sentence.stop, _IS) is not None
    if is_followed or ending_at(passage, read.stop, sentence.stop, read.traits[-1])[0] == "closed":
        yield Clause((Subject("every", read.traits[:-1]),), read.traits[-1:], read.stop, "closed")


def _equivalence(passage: Passage, first: int, stop: int, sentence: range) -> Iterator[Clause]:
    limit = sentence.stop
    if passage.shape[first - 1] not in (CODE["A"], CODE["THE"]):  # A Morita or a dual equivalence is none.
        return
    one = named_phrase(passage, after(passage, stop, limit, LEADS), limit)
    if not one or not (joined := words_at(passage, one.stop, limit, _AND)):
        return
    other = _whole(passage, joined[1], limit)
    if (short := words_at(passage, joined[1], limit, _THAT_OF)) and (objects := _whole(passage, short[1], limit)):
        other = objects._replace(key=f"{one.key.partition(' of ')[0]} of {objects.key}")
    if other and other.plural == one.plural:
        yield _clause(passage, one, trait_of(passage, "equivalent", other))


def _generalizing(passage: Passage, first: int, stop: int, sentence: range) -> Iterator[Clause]:
    """ "As, which generalize Bs", "As, a generalization of Bs"."""
    general, special = phrase_before(passage, first, sentence), _whole(passage, stop, sentence.stop)
    # After a comma "generalizing" is said of the whole clause before it.
    if general and special and passage.tokens.words[first][-3:] != "ing":
        yield _clause(passage, general, trait_of(passage, "generalizes", special))


def _generalize_to(passage: Passage, first: int, stop: int, sentence: range) -> Iterator[Clause]:
    """ "We generalize the notion of B to that of A"."""
    limit = sentence.stop
    special = named_phrase(passage, after(passage, stop, limit, LEADS), limit)
    if special and (to := words_at(passage, special.stop, limit, _TO)):
        general = _whole(passage, after(passage, to[1], limit, _THAT_OF), limit)
        # In "we generalize limits to 2-categories" the second is the setting.
        if general and (general.head == special.head or passage.shape[general.first - 1] == CODE["OF"]):
            yield _clause(passage, general, trait_of(passage, "generalizes", special))


def _relative(passage: Passage, first: int, stop: int, sentence: range) -> Iterator[Clause]:
    """ "As, which are Bs", "As, i.e. Bs with…"."""
    subject = phrase_before(passage, first + 1, sentence)
    if not subject or not subject.plural:
        return
    is_gloss = passage.tokens.words[first + 1] != "which"
    said = kind(passage, stop, sentence.stop) if is_gloss else predicates(passage, stop - 1, sentence.stop)
    if not said or (is_gloss and not passage.tokens.keys[stop]):
        return
    if ending_at(passage, said.stop, sentence.stop, said.traits[-1])[0] == "closed":
        yield from (_clause(passage, subject, trait) for trait in said.traits)


def _form(passage: Passage, first: int, stop: int, sentence: range) -> Iterator[Clause]:
    """ "Torsion-free groups form a regular category" is said of the category of torsion-free groups."""
    members, read = phrase_before(passage, first, sentence), kind(passage, stop, sentence.stop)
    if not read or ending_at(passage, read.stop, sentence.stop, read.traits[-1])[0] != "closed":
        return
    whole = read.traits[0].key
    if members and members.plural and " " in whole and head_of(whole).endswith(("category", "topos")):
        noun = whole.rpartition(" ")[2] if head_of(whole) == "bicategory" else "category"
        subject = trait_of(passage, "is", members)._replace(key=f"{noun} of {members.key}")
        if not any(char.isdigit() for char in whole) and head_of(whole) in ("category", "bicategory", "topos"):
            yield Clause((Subject("the", (subject,)),), read.traits, read.stop, "closed")
    yield from _counterexample(passage, first, stop - 1, sentence)


def _as(passage: Passage, first: int, stop: int, sentence: range) -> Iterator[Clause]:
    """ "We characterize As as Bs with…", "we define an A to be a B"."""
    limit = sentence.stop
    subject = named_phrase(passage, after(passage, stop, limit, LEADS), limit)
    if not subject or not (link := words_at(passage, subject.stop, limit, _AS)):
        return
    yield from _is_a(passage, subject, link[1], limit)


def _apposition(passage: Passage, first: int, stop: int, sentence: range) -> Iterator[Clause]:
    """ "We introduce As, a kind of B", "the notion of an A, which is a B"."""
    limit = sentence.stop
    subject = named_phrase(passage, after(passage, stop, limit, LEADS), limit)
    if subject and (link := words_at(passage, subject.stop, limit, _GLOSS)):
        yield from _is_a(passage, subject, link[1], limit)


def _is_a(passage: Passage, subject: Phrase, first: int, limit: int) -> Iterator[Clause]:
    read = kind(passage, first, limit)
    if read and ending_at(passage, read.stop, limit, read.traits[-1])[0] == "closed":
        yield from (_clause(passage, subject, trait) for trait in read.traits)


_READERS: dict[str, Reader] = {
    "such_as": _such_as,
    "examples": _examples,
    "counterexample": _counterexample,
    "equivalence": _equivalence,
    "generalizing": _generalizing,
    "generalize_to": _generalize_to,
    "relative": _relative,
    "form": _form,
    "as": _as,
    "apposition": _apposition,
}
_CUES = re.compile(
    r"\b(?:(?P<such_as>such as|including|e\.g\.)|(?P<examples>[Ee]xamples? of)"
    r"|(?P<counterexample>[Tt]here (?:is|are|exists?))|(?P<equivalence>equivalence (?:of categories )?between)"
    r"|(?P<generalizing>(?:which|that) generali[sz]es?|generali[sz]ing|(?:as )?an? (?:\w+ )?generali[sz]ation of)"
    r"|(?P<form>forms? an?)|(?P<generalize_to>generali[sz]e)"
    r"|(?P<as>characteri[sz](?:es?|ations? of)|exhibits?|identif(?:y|ies)|describes?|reali[sz]es?)"
    r"|(?P<apposition>introduces?|study|define|consider|(?:notion|concept|theory) of))(?= )"
    r"|(?P<relative>, (?:which are|i\.e\.,?|that is,))(?= )"
)
