"""Verbs that pass for nouns: "$f$ factors through", and "a point mapping to $x$"."""

from functools import lru_cache

from extractors.language.discourse import keys_of
from extractors.text import Tokens

# Nouns of mathematics that are its verbs too. Model-written.
_NOUN_VERBS = keys_of("""
    bound center color complement cover cut cycle face factor filter flow form group index join label lift limit link
    loop map match measure meet model order pair partition point range rank retract set shift sketch span split square
    state sum support trace transform twist""")
_DETERMINERS = frozenset({"a", "an", "the", "any", "each", "every", "some", "these", "those", "its", "their", "our"})
_OBJECTS = _DETERMINERS | {"this", "it", "them", "itself"}
_SUBJECTS = frozenset({"we", "you", "they", "cannot", "must", "will", "should", "would"})
_AUXILIARIES = frozenset({"do", "does", "did", "can", "may", "need", "will", "must"})
_GOALS = frozenset({"to", "into", "onto", "over", "under", "through", "down", "back"})
# What a noun has before it, and a verb has not.
_BEFORE_NOUN = ("DT", "JJ", "PRP$", "POS", "CD", "WP$", "VBN", "``")


@lru_cache(maxsize=1 << 16)
def may_be_verb(key: str) -> bool:
    return key in _NOUN_VERBS or (key.endswith("ing") and not key.endswith(("ring", "thing"))) or key == "covering"


def is_verb(tokens: Tokens, at: int) -> bool:
    """Whether a token that `may_be_verb` is one where it stands."""
    if not 0 < at < len(tokens.words) - 1:
        return False
    before, word, after = (each.lower() for each in tokens.words[at - 1 : at + 2])
    tag, follows_formula = tokens.tags[at - 1], before.endswith("$")
    if not follows_formula and (before in _DETERMINERS or tag.startswith(_BEFORE_NOUN)):
        return False
    if word.endswith("ing"):
        if tokens.tags[at] == "VBG":
            return after in _OBJECTS or after in _GOALS or (after[0] == "$" and after[-1] == "$")
        return follows_formula and (after in _OBJECTS or after in _GOALS)
    if before in _SUBJECTS or (before == "not" and tokens.words[at - 2] in _AUXILIARIES):
        return True
    if tokens.keys[at] == "factor" and after in ("through", "uniquely", "as"):
        return True
    has_subject = follows_formula or before in ("that", "which", ")")
    return has_subject and word.endswith("s") and (after in _OBJECTS or after in ("to", "onto"))
