"""Whether a claim is a definition, and how sure that is."""

from typing import NamedTuple

from extractors.definitions.naming import Name
from extractors.definitions.passage import Passage, block_at, blocks_from
from extractors.definitions.phrasings import Claim, Force, has_cue
from extractors.definitions.shapes import CODE, codes, pattern
from extractors.identity import term_key


class Verdict(NamedTuple):
    confidence: float
    evidence: str


# Confidence by (in a definition block, emphasised) and the phrasing's force. The steps are coarse on purpose: among
# equals the first definition wins, and a book defines a thing in general before it does so for a special case.
_CONFIDENCE = {
    (True, True): (0.75, 0.9, 0.9, 0.9),
    (True, False): (0.0, 0.7, 0.8, 0.8),
    (False, True): (0.6, 0.75, 0.8, 0.8),
    (False, False): (0.0, 0.0, 0.65, 0.7),
}
_OF_TITLE = 0.09  # an entry's own subject outranks a step of the table, not two
_INDEXED = 0.02
_IN_PASSING = 0.2
_INDEX_REACH = 12  # tokens between an index entry and its words
_OPENING_SENTENCES = 4  # the title, some "Let…", and the sentence about the title

_OF_EVERY_THEORY = frozenset({"arrow", "element", "homomorphism", "isomorphism", "map", "morphism", "object"})
# "The functor $F$ is…" introduces a symbol, not functors.
_SORTS = _OF_EVERY_THEORY | {
    "algebra", "category", "class", "collection", "complex", "diagram", "family", "function", "functor", "group",
    "module", "natural transformation", "number", "operation", "relation", "ring", "sequence", "set", "sheaf", "space",
}  # fmt: skip
_ALONE = pattern("[IF OR STOP COMMA IS]")
_POINTERS = codes("THIS IT SUCH")
_NOT_GENERIC = codes("EVERY THIS")
_LABEL = "(?: OPEN? [NUMBER FORMULA WORD A WE OTHER] [CLOSE STOP]+ | BULLET | ASIDE )"
_MAIN_CLAUSE = pattern(
    f"""(?: ^ | [COLON STOP] AND? | BULLET | ^ [^WHICH THAT]* (?: COMMA AND? | THEN | ALSO ) | ^ [^IS]{{1,4}} THAT
    | ^ IN THIS WORD | ^ [GIVEN PREPOSITION] [^WHICH THAT IS COMMA]* FORMULA )
    {_LABEL}* ALSO* (?P<determiner> SUCH A? | DETERMINER )? QUOTE? ASIDE? $"""
)
_DIFFERENTIA = pattern(
    """[^IS]*? (?: SUCH THAT | WHICH | THAT | [HEAD FORMULA] COMMA? ADVERB? [IN PARTICIPLE GERUND] | HEAD OF
    | HEAD ADJECTIVE LINK )"""
)
_PLAIN_TRAIL = pattern("(?: LINK DETERMINER? WORD{0,4} | FORMULA | ASIDE | AND | QUOTE ){0,7} [IS CONSISTS ALSO MODAL]")
_IF_AND_ONLY_IF = pattern("[^IF]* IF AND ALSO IF")
_INTRODUCED = pattern("[ARTICLE ITS] QUOTE? $")
_CONDITION = pattern("[^COMMA]{0,12} COMMA? IF")


def judge(passage: Passage, sentence: range, claim: Claim, name: Name, emphasised: bool) -> Verdict | None:
    """None unless the claim is a definition good enough to show."""
    at = name.words.start
    if block_at(passage.headings, at):
        return None
    block = block_at(passage.definitions, at)
    titled = name.key in passage.titles or bool(block and block.name and term_key(block.name) == name.key)
    indexed = _is_indexed(passage, name)
    force = claim.force
    if force < Force.NAMING and block_at(passage.theorems, at) and not (emphasised and force == Force.CRITERION):
        return None
    if name.key in _SORTS and passage.shape[at - 1] == CODE["THE"]:
        return None
    if _points_at_nothing(passage, sentence, claim):
        return None
    if emphasised:
        if force == Force.MENTION and not (block or indexed or _introduces(passage, sentence, name)):
            return None
    elif force < Force.NAMING:
        if block and blocks_from(passage.emphases, block.first, block.stop) and not titled:
            return None  # this author marks what he or she defines
        opening = titled and (block is not None or passage.sentence_at(at) <= _OPENING_SENTENCES)
        force = _force_without_markup(passage, sentence, claim, block is not None, opening or indexed)
    confidence = _CONFIDENCE[block is not None, emphasised][force]
    if not confidence:
        return None
    confidence += _OF_TITLE * titled + _INDEXED * indexed - _IN_PASSING * _is_in_passing(passage, name)
    signs = {"definition block": block, "title": titled, "emphasised": emphasised, "indexed": indexed}
    evidence = [sign for sign, holds in signs.items() if holds] + [claim.evidence] * (claim.force > Force.MENTION)
    return Verdict(round(min(confidence, 1.0), 2), ", ".join(evidence))


def _force_without_markup(passage: Passage, sentence: range, claim: Claim, in_block: bool, expected: bool) -> Force:
    """What is left of a phrasing that theorems use too, given its place in the sentence and its subject."""
    shape = passage.shape[sentence.start : sentence.stop]
    term = range(claim.term.start - sentence.start, claim.term.stop - sentence.start)
    if CODE["DEFINE"] in shape[max(term.start - 3, 0) : term.start]:
        return claim.force if in_block or claim.force > Force.STATEMENT else Force.MENTION
    subject = claim.about.start - sentence.start if claim.named and claim.about else term.start
    if claim.named and shape[subject] in codes("DETERMINER"):
        subject += 1
    if not (clause := _MAIN_CLAUSE.search(shape, 0, subject)):
        return Force.MENTION
    determiner = clause["determiner"] or ""
    indefinite = determiner == CODE["A"]
    if claim.named:
        if in_block or expected:
            return claim.force if determiner != CODE["EVERY"] else Force.MENTION
        just_declared = shape[subject] == CODE["FORMULA"] and clause.end() == 0 and _follows_let(passage, sentence)
        plain = (indefinite or just_declared) and not _IF_AND_ONLY_IF.match(shape, term.stop)
        return claim.force if plain else Force.MENTION
    if (
        determiner in _NOT_GENERIC
        or determiner.startswith(CODE["SUCH"])
        or (determiner == CODE["ITS"] and not in_block)
    ):
        return Force.MENTION
    if expected and (claim.about or claim.force > Force.STATEMENT or in_block):
        return Force.CRITERION
    if in_block:
        if not determiner or shape[term[-1]] == CODE["PLURAL"] and CODE["OF"] not in shape[term.start : term.stop]:
            return Force.MENTION
        return Force.CRITERION if indefinite else claim.force
    if not (determiner and _PLAIN_TRAIL.match(shape, term.stop)):
        return Force.MENTION
    if claim.force == Force.CRITERION:
        return claim.force if indefinite or claim.evidence != "“consists of”" else Force.MENTION
    is_a_kind = indefinite and claim.about and passage.shape[claim.about.start - 1] == CODE["A"]
    narrowed = claim.about and _DIFFERENTIA.match(shape, claim.about.stop - 1 - sentence.start)
    return Force.CRITERION if is_a_kind and narrowed else Force.MENTION


def _points_at_nothing(passage: Passage, sentence: range, claim: Claim) -> bool:
    """Whether this is "This is called an X" with no sentence before it."""
    return sentence.start == 0 and claim.named and passage.shape[0] in _POINTERS


def _follows_let(passage: Passage, sentence: range) -> bool:
    number = passage.sentence_at(sentence.start)
    return number > 0 and passage.shape[passage.sentence_firsts[number - 1]] == CODE["LET"]


def _introduces(passage: Passage, sentence: range, name: Name) -> bool:
    """Whether emphasis with no known phrasing, outside a definition block, still introduces a term."""
    shape = passage.shape
    if _INTRODUCED.search(shape, max(name.words.start - 2, 0), name.words.start):
        return has_cue(shape[sentence.start : sentence.stop]) or CODE["IS"] in shape[name.words.stop : sentence.stop]
    return _CONDITION.match(shape, name.words.stop, sentence.stop) is not None


def _is_indexed(passage: Passage, name: Name) -> bool:
    entries = blocks_from(passage.index, name.words.start - _INDEX_REACH, name.words.stop + _INDEX_REACH)
    words = {word for token in name.words for word in passage.tokens.keys[token].split()}
    return any(words <= set(term_key(entry.name.replace("!", " ")).split()) for entry in entries)


def _is_in_passing(passage: Passage, name: Name) -> bool:
    """Whether a word that serves every theory is defined for one only: "a morphism from $(X, x)$ to $(Y, y)$ is"."""
    return name.key in _OF_EVERY_THEORY and not _ALONE.match(passage.shape, name.words.stop)
