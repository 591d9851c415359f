"""All that a sentence may define: what its phrasings name, their synonyms, and what it emphasises."""

import re
from collections.abc import Iterator

from extractors.definitions.phrasings import Force, Proposal, proposals_in
from extractors.grammar.passage import Passage, stretches_from
from extractors.grammar.shapes import CODE, codes, pattern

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
    """(?: DETERMINER (?P<about> WORD{0,4} HEAD ) [^IS COMMA]{0,12}?
    | (?P<symbol> FORMULA | (?<! [WORD COMMA AND] ) IT ) ) IS ALSO? QUOTE? $"""
)
_ALTERNATIVE, _OR = pattern("OPEN OR"), pattern("OR")
# "We define a groupoid, which we call a ramification groupoid, as…" defines the second name alone.
_RENAMED = pattern("FORMULA? COMMA? (?: [WHICH THAT] WE MODAL? CALL | CALLED )")
_TO_BE = pattern("TO BE ARTICLE $")
_PLURAL = pattern("WORD* PLURAL")
_HEAD = codes("HEAD")
_LONGEST_EMPHASIS = 14  # tokens; a longer one is a statement in italics


def proposals_of(passage: Passage, sentence: range) -> Iterator[Proposal]:
    """An emphasised proposal's term is what is emphasised, wherever the phrasing would have it end."""
    emphases = [
        range(first, stop)
        for first, stop, *_ in stretches_from(passage.emphases, sentence.start, sentence.stop)
        if 0 < stop - first <= _LONGEST_EMPHASIS and stop <= sentence.stop
    ]
    unproposed = dict.fromkeys(emphases)
    last = None
    for proposal in _phrased(passage, sentence):
        proposal = _turned_round(passage, proposal, emphases)
        last = proposal if proposal.named and proposal.about and proposal.force > Force.STATEMENT else last
        marked = [words for words in emphases if words.start < proposal.term.stop and proposal.term.start < words.stop]
        for words in marked:
            unproposed.pop(words, None)
            yield proposal._replace(term=_with_noun(passage, words, proposal), emphasised=True)
        if not marked:
            yield proposal
        if (
            proposal.named and proposal.about and proposal.force > Force.STATEMENT
        ):  # "a *square* is thin if" defines no square
            unproposed = {words: None for words in unproposed if words.start not in proposal.about}
    for words in unproposed:
        about = last.about if last else None
        if subject := _SUBJECT_OF_IS.search(passage.shape, max(sentence.start, words.start - 20), words.start):
            about = range(*subject.span("about" if subject["about"] else "symbol"))
        is_noun = passage.shape[words[-1]] in _HEAD
        yield Proposal(
            words, None if is_noun and not subject else about, True, Force.MENTION, "", words, emphasised=True
        )


def _turned_round(passage: Passage, proposal: Proposal, emphases: list[range]) -> Proposal:
    """In "we define the group of… to be the *Weyl group*" the emphasis shows that the name comes last."""
    if proposal.named or "we define" not in proposal.evidence:
        return proposal
    later = next((words for words in emphases if words.stop > proposal.term.start), None)
    if not later or not _TO_BE.search(passage.shape, proposal.term.stop, max(later.start, proposal.term.stop)):
        return proposal
    return Proposal(later, proposal.term, True, Force.NAMING, proposal.evidence, later)


def _phrased(passage: Passage, sentence: range) -> Iterator[Proposal]:
    shape = passage.shape
    for proposal in proposals_in(shape[sentence.start : sentence.stop], sentence.start):
        if not proposal.named and _RENAMED.match(shape, proposal.term.stop, sentence.stop):
            continue
        yield proposal
        if (
            proposal.named
            and proposal.force == Force.NAMING
            and (second := _SECOND_NAME.match(shape, proposal.term.start - 1, sentence.stop))
        ):
            yield proposal._replace(term=range(*second.span("term")))
        while synonym := _SYNONYM.match(shape, proposal.term.stop, sentence.stop):
            is_same = _is_second_name(passage, synonym, sentence)
            proposal = proposal._replace(term=range(*synonym.span("term")), is_synonym=is_same)
            # In "a sheaf of sets (or groups)" the alternative is only to the last word.
            if not (
                CODE["OF"] in shape[proposal.lead.start : proposal.lead.stop] and _PLURAL.fullmatch(synonym["term"])
            ):
                yield proposal


def _is_second_name(passage: Passage, synonym: re.Match[str], sentence: range) -> bool:
    """In "left (resp. right) ideal" and "a maximum (or minimum) if it is above (or below)" there are two things."""
    between = passage.tokens.words[synonym.start() : synonym.start("term")]
    paired = _ALTERNATIVE.search(passage.shape, synonym.end() + 1, sentence.stop)
    if synonym[0].lstrip(CODE["COMMA"] + CODE["QUOTE"])[:1] != CODE["OPEN"] and CODE["ALSO"] not in synonym[0]:
        # "…is a bifunctor or trifunctor if $n$ is 2 or 3"
        paired = paired or _OR.search(passage.shape, synonym.end() + 1, sentence.stop)
    return (
        not paired
        and not any(word.startswith("resp") for word in between)
        and "respectively" not in passage.tokens.words[synonym.end() : sentence.stop]
    )


def _with_noun(passage: Passage, words: range, proposal: Proposal) -> range:
    """In "a *left* ideal is…" only the modifier is emphasised."""
    shape = passage.shape
    if not proposal.named and words.stop < proposal.term.stop and shape[words.stop] not in (CODE["OF"], CODE["IN"]):
        return range(words.start, proposal.term.stop)
    return words
