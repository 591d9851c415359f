"""All that a sentence may define: what its phrasings name, their synonyms, and what it emphasises."""

from collections.abc import Iterator

from extractors.definitions.passage import Passage, blocks_from
from extractors.definitions.phrasings import Claim, Force, claims_in
from extractors.definitions.shapes import CODE, codes, pattern

# "directed, or filtered", "an order-pca (or simply opca)", "a groupoid, also known as a virtual group,"
_SYNONYM = pattern(
    """QUOTE? (?: LINK? FORMULA ){0,2} [COMMA OPEN]*
    (?: OR [COMMA ALSO]* (?: THAT? FORMULA? IS )? | ALSO* (?: CALLED | KNOWN AS )
    | (?<= COMMA ) (?= WORD{1,3} (?: COMMA WORD{1,3} )* COMMA? OR WORD{1,3} [IF STOP] ) )
    ARTICLE? QUOTE? (?P<term> TERM )"""
)
# "we call $A$ the domain and $B$ the codomain", "are called the unit and counit of"
_SECOND_NAME = pattern(
    "THE TERM (?: OF FORMULA )? COMMA? AND (?: FORMULA THE | THE? (?= TERM [OF STOP] ) ) (?P<term> TERM )"
)
_SUBJECT_OF_IS = pattern(
    "(?: DETERMINER (?P<about> WORD{0,4} HEAD ) [^IS COMMA]{0,12}? | (?P<symbol> FORMULA ) ) IS ALSO? QUOTE? $"
)
_PLURAL = pattern("WORD* PLURAL")
_HEAD = codes("HEAD")
_LONGEST_EMPHASIS = 14  # tokens; a longer one is a statement in italics


def claims_of(passage: Passage, sentence: range) -> Iterator[Claim]:
    """An emphasised claim's term is what is emphasised, wherever the phrasing would have it end."""
    emphases = [
        range(first, stop)
        for first, stop, _ in blocks_from(passage.emphases, sentence.start, sentence.stop)
        if 0 < stop - first <= _LONGEST_EMPHASIS and stop <= sentence.stop
    ]
    unclaimed = dict.fromkeys(emphases)
    last = None
    for claim in _phrased(passage, sentence):
        last = claim if claim.named and claim.about and claim.force > Force.STATEMENT else last
        marked = [words for words in emphases if words.start < claim.term.stop and claim.term.start < words.stop]
        for words in marked:
            unclaimed.pop(words, None)
            yield claim._replace(term=_with_noun(passage, words, claim), emphasised=True)
        if not marked:
            yield claim
        if claim.named and claim.about and claim.force > Force.STATEMENT:  # "a *square* is thin if" defines no square
            unclaimed = {words: None for words in unclaimed if words.start not in claim.about}
    for words in unclaimed:
        about = last.about if last else None
        if subject := _SUBJECT_OF_IS.search(passage.shape, max(sentence.start, words.start - 20), words.start):
            about = range(*subject.span("about" if subject["about"] else "symbol"))
        is_noun = passage.shape[words[-1]] in _HEAD
        yield Claim(words, None if is_noun and not subject else about, True, Force.MENTION, "", words, emphasised=True)


def _phrased(passage: Passage, sentence: range) -> Iterator[Claim]:
    shape = passage.shape
    for claim in claims_in(shape[sentence.start : sentence.stop], sentence.start):
        yield claim
        if (
            claim.named
            and claim.force == Force.NAMING
            and (second := _SECOND_NAME.match(shape, claim.term.start - 1, sentence.stop))
        ):
            yield claim._replace(term=range(*second.span("term")))
        while synonym := _SYNONYM.match(shape, claim.term.stop, sentence.stop):
            claim = claim._replace(term=range(*synonym.span("term")))
            # In "a sheaf of sets (or groups)" the alternative is only to the last word.
            if not (CODE["OF"] in shape[claim.lead.start : claim.lead.stop] and _PLURAL.fullmatch(synonym["term"])):
                yield claim


def _with_noun(passage: Passage, words: range, claim: Claim) -> range:
    """In "a *left* ideal is…" only the modifier is emphasised."""
    shape = passage.shape
    if not claim.named and words.stop < claim.term.stop and shape[words.stop] not in (CODE["OF"], CODE["IN"]):
        return range(words.start, claim.term.stop)
    return words
