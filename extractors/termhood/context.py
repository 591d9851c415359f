"""What the words on either side of a noun phrase say of it."""

from functools import lru_cache

from extractors.language.discourse import NAMING_VERBS, NOTION_NOUNS, POINTERS, STUDY_VERBS
from extractors.termhood import cues as cue
from extractors.text import Tokens

_BE = frozenset({"is", "are", "be", "was", "were", "being"})
_DEMONSTRATIVES = frozenset({"this", "these", "that", "those", "our", "its", "their", "his", "her"})
_BY_NEXT_WORD = {"of": cue.BEFORE_OF, **dict.fromkeys(_BE, cue.BEFORE_BE)}
_BY_NEXT_TAG = {
    "IN": cue.BEFORE_PREPOSITION, "TO": cue.BEFORE_PREPOSITION, "CC": cue.BEFORE_AND, "DT": cue.BEFORE_ARTICLE,
    **dict.fromkeys((".", ",", ":", "-RRB-", "''"), cue.BEFORE_STOP),
}  # fmt: skip
_CACHED_CONTEXTS = 1 << 16


def cues_before(tokens: Tokens, at: int) -> int:
    """The cues of the words before token `at`, which does not open a sentence."""
    keys = tokens.keys
    # An article or a quotation mark hides the words that matter: "the notion of a monad".
    governor = at - 1 if keys[at - 1] or at == 1 else at - 2
    is_notion = keys[governor] == "of" and keys[governor - 1] in NOTION_NOUNS
    return _lead_in(keys[governor], tokens.words[at - 1], tokens.tags[at - 1]) | is_notion * cue.AFTER_NOTION_OF


@lru_cache(maxsize=_CACHED_CONTEXTS)
def _lead_in(governor: str, word: str, tag: str) -> int:
    word = word.lower()
    facts = {
        cue.AFTER_A: word in ("a", "an", "any", "every", "each"),
        cue.AFTER_THE: word == "the",
        cue.AFTER_POINTER: word in _DEMONSTRATIVES or (word != "the" and governor in POINTERS),
        cue.AFTER_OF: governor == "of",
        cue.AFTER_PREPOSITION: tag == "IN" and word != "of",
        cue.AFTER_NAMING: governor in NAMING_VERBS,
        cue.AFTER_STUDY: governor in STUDY_VERBS,
        cue.AFTER_BE: governor in _BE,
        cue.AFTER_AND: word in ("and", "or", ","),
        cue.AFTER_QUOTE: word in ("``", "`", '"', "“", "‘", "'"),
    }
    return sum(bit for bit, holds in facts.items() if holds)


def cues_of_next(word: str, tag: str) -> int:
    """The cues of the word that follows."""
    if word[0] in "$\\" or (len(word) == 1 and word.isupper()):
        return cue.BEFORE_FORMULA
    return _BY_NEXT_WORD.get(word) or _BY_NEXT_TAG.get(tag, 0)
