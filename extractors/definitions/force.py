"""What a phrasing that theorems use too is worth, given its subject and its place in the sentence."""

from extractors.definitions.describing import VAGUE
from extractors.definitions.phrasings import APPOSITION, Force, Proposal
from extractors.grammar.passage import Passage
from extractors.grammar.shapes import CODE, codes, pattern

_LABEL = "(?: OPEN? [NUMBER FORMULA WORD A WE OTHER] [CLOSE STOP]+ | BULLET | ASIDE )"
_MAIN_CLAUSE = pattern(
    f"""(?: ^ | [COLON SEMICOLON STOP] AND? | BULLET
    | ^ [^WHICH THAT]* (?: COMMA AND? | THEN | ALSO ) | RECALL [^IS]{{0,6}} THAT
    | ^ STOP* IN THIS WORD | ^ STOP* [GIVEN PREPOSITION] [^WHICH THAT IS COMMA]* [FORMULA HEAD] )
    {_LABEL}* ALSO* (?P<determiner> SUCH A? | DETERMINER )? QUOTE? ASIDE? $"""
)
# What sets a Y apart after "an X is a Y", from the Y's last word.
_DIFFERENTIA = pattern(
    """[^IS]*? (?: SUCH THAT | WHICH | THAT | [HEAD FORMULA] COMMA? ADVERB? [IN PARTICIPLE GERUND DEFINED GIVEN]
    | HEAD OF | HEAD ADJECTIVE LINK )"""
)
# "on a category $C$" may follow a term that is being defined; "that is also finite" makes it a theorem's subject.
_PLAIN_TRAIL = pattern(
    """(?: (?! IN NOUN | LINK THE ) LINK DETERMINER? WORD{0,4}+ | [FORMULA AND QUOTE] | ASIDE | COMMA? OR ARTICLE? TERM
    | COMMA? ALSO* [DENOTED CALLED] [^COMMA IS]{1,6}+ ){0,9} COMMA? [IS CONSISTS ALSO MODAL]"""
)
_SPECIFIC = pattern("ADJECTIVE{2} | WORD+ FORMULA")  # "a reflexive transitive relation", "a bijection $X \\to X$"
_IF_AND_ONLY_IF = pattern("[^IF]* IF AND ALSO IF")
_EXACTLY = frozenset({"exactly", "precisely"})
_DEFINED_BY_US = pattern("[DEFINE DEFINES] [ARTICLE QUOTE]* $")
_DETERMINERS = codes("DETERMINER")
_GENERIC = frozenset({"", CODE["A"], CODE["THE"]})
_SETS_UP = codes("LET GIVEN")

# Emphasis with no phrasing of its own: ", the *trace*", "$f$ is a *lift* of", "the *trace* $t$, given by".
_APPOSED = pattern(
    "(?: [FORMULA HEAD] [COMMA OPEN] | (?: ^ | [COMMA THEN THAT] ) [FORMULA THIS IT] IS ) [ARTICLE ITS] $"
)
_INTRODUCED = pattern("[ARTICLE ITS] $")
_SPELT_OUT = pattern(
    """(?: LINK? FORMULA ){0,3} COMMA? (?: ALSO* [DEFINED GIVEN DENOTED NAMELY] | COLON | HAS AS )
    | FORMULA COMMA? WHICH | (?: LINK DETERMINER? WORD{0,3} FORMULA? ){1,2} COMMA? (?: WHICH IS )? DEFINED
    | OPEN FORMULA IF """
)
# "*X*, i.e. …", "*X*, that is, …", "being *X* means that…", "the notion of *X*: $…$"
_GLOSSED = pattern("COMMA (?: NAMELY | THAT IS COMMA ) | MEAN THAT | COLON FORMULA")
_OTHERWISE = "otherwise"
_CONDITION = pattern("[^COMMA IS VERB MODAL COLON SEMICOLON]{0,12} COMMA? IF")
# Where a definition only uses a term: "an X is a *Y*", "with respect to the *Y*", "where $m$ is a *Y*".
_USES = pattern(
    """(?: (?: WORD FORMULA? IS | DEFINED [^COMMA]* AS | TO BE ) ARTICLE? | [OF IN TO BY PREPOSITION] THE | FORMULA IS A
    | A ADJECTIVE+ | WHICH IS ) $"""
)


def force_of_unmarked(
    passage: Passage, sentence: range, proposal: Proposal, *, in_block: bool, expected: bool
) -> Force:
    """The force of a statement or criterion whose term is not emphasised.

    A definition is `expected` where the term is the entry's title or is indexed here.
    """
    shape = passage.shape[sentence.start : sentence.stop]
    first, stop = proposal.lead.start - sentence.start, proposal.lead.stop - sentence.start
    if _DEFINED_BY_US.search(shape, max(first - 3, 0), first):
        # "Define an order on $S$ by…" makes one order, and does not say what orders are.
        holds = in_block or (proposal.force > Force.STATEMENT and shape[first - 1] == CODE["THE"])
        return proposal.force if holds else Force.MENTION
    if proposal.evidence == APPOSITION:
        return Force.CRITERION if _glosses(passage, sentence, proposal) else Force.MENTION
    if proposal.named and proposal.about:
        first = proposal.about.start - sentence.start
        first += shape[first] in _DETERMINERS
    clause = _MAIN_CLAUSE.search(shape, 0, first)
    if not clause:
        return Force.MENTION
    determiner = clause["determiner"] or ""
    if in_block or expected:
        holds = _holds_where_expected(shape[first:stop], proposal, determiner, expected)
        return (
            Force.MENTION if not holds else Force.CRITERION if expected or determiner == CODE["A"] else proposal.force
        )
    if not proposal.named:
        plain = determiner in _GENERIC and shape[stop - 1] != CODE["ADVERB"] and _PLAIN_TRAIL.match(shape, stop)
        return _force_in_prose(passage, sentence, proposal, determiner) if plain else Force.MENTION
    just_declared = shape[first] == CODE["FORMULA"] and first == 0 and _is_set_up(passage, sentence)
    holds = bool(determiner == CODE["A"] or just_declared) and not _IF_AND_ONLY_IF.match(shape, stop)
    holds &= _EXACTLY.isdisjoint(passage.tokens.words[proposal.lead.start : proposal.lead.stop + 2])
    return proposal.force if holds else Force.MENTION


def states_a_fact(passage: Passage, sentence: range, proposal: Proposal) -> bool:
    """Whether this is "the X is a Y" and no more, which takes X as known, or is about "the word X"."""
    shape = passage.shape
    return passage.tokens.keys[proposal.term.start - 1] in ("word", "term", "name") or (
        proposal.about is not None
        and (shape[proposal.lead.start - 1], shape[proposal.about.start - 1]) == (CODE["THE"], CODE["A"])
        and not _DIFFERENTIA.match(shape, proposal.about.stop - 1, sentence.stop)
    )


def introduces(passage: Passage, sentence: range, words: range, *, in_block: bool) -> bool:
    """Whether emphasis outside any phrasing introduces a term, and is no stress, label or mention of a known one."""
    before, after = passage.shape[sentence.start : words.start], passage.shape[words.stop : sentence.stop]
    if (
        _APPOSED.search(before)
        or _CONDITION.match(after)
        or _OTHERWISE in passage.tokens.words[words.stop : words.stop + 1]
    ):
        return True
    if in_block:
        is_label = not before.strip(CODE["OPEN"]) and after[:1] in (CODE["COLON"], CODE["STOP"], CODE["CLOSE"], "")
        return not is_label and not _USES.search(before)
    is_glossed = _GLOSSED.match(after) and before[-1:] not in ("", CODE["CLOSE"], CODE["BULLET"])
    return bool(is_glossed or (_INTRODUCED.search(before[-1:]) and _SPELT_OUT.match(after)))


def _glosses(passage: Passage, sentence: range, proposal: Proposal) -> bool:
    """Whether "Xs, that is, Ys such that" explains the term itself: the two sides agree, and are general."""
    shape, term, kind = passage.shape, proposal.term, proposal.about
    if not kind or not _DIFFERENTIA.match(shape, kind.stop - 1, sentence.stop):
        return False
    both_singular = shape[term.start - 1] == shape[kind.start - 1] == CODE["A"]
    both_plural = shape[term[-1]] == CODE["PLURAL"] and CODE["PLURAL"] in shape[kind.start : kind.stop]
    # "Groups in Lie algebras, that is, groups that…" explains the longer phrase.
    keys = passage.tokens.keys
    if not set(keys[max(term.start - 4, sentence.start) : term.start]).isdisjoint(keys[kind.start : kind.stop]):
        return False
    is_compound = len(term) > 1 or " " in keys[term.start]
    return is_compound and (both_singular or (both_plural and shape[term.start - 1] not in _DETERMINERS))


def _holds_where_expected(subject: str, proposal: Proposal, determiner: str, expected: bool) -> bool:
    if proposal.named:
        return determiner != CODE["EVERY"]
    if expected:
        return determiner in _GENERIC and (proposal.about is not None or proposal.force > Force.STATEMENT)
    # "The objects are…" goes on with some other term's definition.
    is_part = subject.endswith(CODE["PLURAL"]) and CODE["OF"] not in subject
    return determiner in (CODE["A"], CODE["THE"], CODE["ITS"]) and not is_part


def _force_in_prose(passage: Passage, sentence: range, proposal: Proposal, determiner: str) -> Force:
    indefinite = determiner == CODE["A"]
    if proposal.force == Force.CRITERION:
        is_defined = CODE["DEFINED"] in passage.shape[proposal.lead.stop : sentence.stop]
        return proposal.force if indefinite or (determiner and is_defined) else Force.MENTION
    if not proposal.about or not determiner or passage.shape[proposal.about.start - 1] != determiner:
        return Force.MENTION
    if not VAGUE.isdisjoint(passage.tokens.keys[proposal.about.start : proposal.about.stop]):
        return Force.MENTION
    narrowed = _DIFFERENTIA.match(passage.shape, proposal.about.stop - 1, sentence.stop)
    if indefinite and narrowed:
        return Force.CRITERION
    if indefinite:
        specific = _SPECIFIC.match(passage.shape, proposal.about.start) or _is_set_up(passage, sentence)
        return Force.STATEMENT if specific else Force.MENTION
    # "Let $f$ be a map. The image of $f$ is the set of…"
    of_symbol = CODE["FORMULA"] in passage.shape[proposal.lead.stop : proposal.about.start]
    return Force.STATEMENT if narrowed and of_symbol and _is_set_up(passage, sentence) else Force.MENTION


def _is_set_up(passage: Passage, sentence: range) -> bool:
    """Whether a sentence starts with "Given", or follows one that starts with "Let", and draws no conclusion."""
    number, shape = passage.sentence_at(sentence.start), passage.shape
    follows = number > 0 and shape[passage.sentence_firsts[number - 1]] in _SETS_UP
    return shape[sentence.start] in _SETS_UP or (follows and shape[sentence.start] != CODE["THEN"])
