"""What a definition states of its own term: its kind, and each of its conditions."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from extractors.grammar.kinds import symbol_of
from extractors.grammar.passage import Passage
from extractors.grammar.shapes import CODE, pattern
from extractors.statements.clauses import clause_at
from extractors.statements.lists import items_after
from extractors.statements.predicates import coordinated, kind
from extractors.statements.records import Statement, Trait
from extractors.statements.scope import Scope
from extractors.text import Definition

# From the defined words to "if": other names may lie between, and no other subject.
_TO_CONDITION = pattern(
    "[WORD QUOTE]{1,7}+ (?: ASIDE | COMMA? OR [ALSO ARTICLE QUOTE]* WORD{1,4}+ QUOTE? )* COMMA? IF (?: AND ALSO IF )?"
)
_TO_GENUS = pattern("[WORD QUOTE]{1,7}+ ASIDE? FORMULA? ASIDE? IS ALSO? (?: DEFINED (?: AS | TO BE ) )? A")
_BEFORE_NAME = pattern("A (?P<kind> WORD [^IS]{0,20} (?: IS [^IS]{1,12} )? ) IS (?: CALLED | SAID TO BE ) A? QUOTE? $")
_IN_ONE_PLACE = pattern("IN [FORMULA NOUN] COMMA")  # "In Set, a map is monic if…"
_LONGEST = 8  # sentences
_JOINED = pattern("COMMA? AND | COMMA | SEMICOLON AND?")


def stated_by(passage: Passage, definition: Definition, scope: Scope) -> Iterator[Statement]:
    """Only a definition of a kind of thing states anything: "the rank of $M$ is…" does not."""
    at = bisect_left(passage.tokens.starts, definition.at)
    if not definition.genus and not (passage.shape[at - 1] == CODE["A"] and _TO_GENUS.match(passage.shape, at)):
        return
    number = passage.sentence_at(at)
    term = Trait("is", definition.key, definition.at, definition.at)
    if _IN_ONE_PLACE.match(passage.shape, passage.sentence_firsts[number]):
        return
    traits, is_whole = _conditions(passage, at, number)
    genus = Trait("is", definition.genus, definition.at, definition.at)
    # "A compact Hausdorff space is Polish if…" speaks of no other Polish space.
    premises = (term, genus) if definition.adjective and not definition.key.endswith(definition.genus) else (term,)
    firsts = (passage.tokens.starts[first] for first in passage.sentence_firsts[number : number + _LONGEST])
    context = tuple(start for start in firsts if start < definition.end)
    for trait in traits:
        if trait.key != definition.genus:
            yield Statement(premises, trait, "defined", definition.at, context=context)
    # The conditions are enough, too, if they are all that the definition asks.
    others = [trait for trait in traits if trait.key != definition.genus]
    if others and is_whole and definition.genus and not scope.partly_read and not any(each.negated for each in traits):
        yield Statement(
            (genus, *others), term, "symbol", definition.at, formal=True, wording="definition", context=context
        )


def _conditions(passage: Passage, at: int, number: int) -> tuple[Sequence[Trait], bool]:
    """The traits that the definition asks for, and whether it asks for no more."""
    shape, sentence = passage.shape, passage.tokens.sentences[number]
    limit = sentence.stop
    if before := _BEFORE_NAME.search(shape, sentence.start, at):
        read = kind(passage, *before.span("kind"))
        if read and read.traits[1:] and CODE["OR"] not in shape[before.start() : before.end("kind")]:
            return read.traits, False
    if genus := _TO_GENUS.match(shape, at, limit):
        if several := coordinated(passage, genus.end(), limit):
            return several.traits, False
        read = kind(passage, genus.end(), limit)
        if not read or shape[read.stop : read.stop + 1] == CODE["OR"]:
            return (), False
        return read.traits[1:], shape[read.stop : limit] == CODE["STOP"]
    if not (condition := _TO_CONDITION.match(shape, at, limit)):
        return (), False
    parts = [range(condition.end(), limit)] if limit - condition.end() > 2 and shape[limit - 1] == CODE["STOP"] else []
    parts = parts or items_after(passage, number)
    said = passage.content[slice(*passage.tokens.span(condition.end() - 1, limit))]
    if not parts or "one of" in said or "either" in said or "any of" in said:
        return (), False
    if any(shape[part.stop - 1] == CODE["OR"] for part in parts):
        return (), False
    readings = [_of_it(passage, part, _bearer(passage, sentence.start, at)) for part in parts]
    return [trait for traits, _ in readings for trait in traits], all(is_whole for _, is_whole in readings)


def _bearer(passage: Passage, first: int, at: int) -> str:
    """The symbol of the thing that is being named, if it has one: the first formula before the name."""
    place = passage.shape.rfind(CODE["FORMULA"], max(first, at - 8), at)
    return symbol_of(passage.tokens.words[place]) if place >= 0 else ""


def _of_it(passage: Passage, part: range, symbol: str) -> tuple[list[Trait], bool]:
    """The clauses about "it" that open a condition, as far as "and" joins them."""
    traits: list[Trait] = []
    at, shape = part.start, passage.shape
    if CODE["OR"] in shape[part.start : part.stop]:
        return traits, False
    while (clause := clause_at(passage, at, part.stop)) and clause.ending == "closed":
        subject = clause.subjects[0]
        if subject.quantifier != "symbol" or subject.symbol not in ("", symbol):
            break
        traits += clause.traits
        at = joined.end() if (joined := _JOINED.match(shape, clause.stop, part.stop)) else clause.stop
        if at == clause.stop or at >= part.stop:
            return traits, clause.is_whole and shape[at : part.stop] in ("", CODE["STOP"])
    return traits, False
