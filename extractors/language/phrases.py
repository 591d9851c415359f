"""From a run of tokens that an extractor proposes to a mention of a term."""

from extractors.identity import join_keys
from extractors.identity.english import word_set
from extractors.text import REFERENCE_TAG, Analysis, Mention

_CONTENT_TAGS = ("NN", "JJ", "VB", "RB", "FW")
# Tagged like content words, but no term starts or ends with one.
_LIGHT_WORDS = word_set(
    """be is are was were been being am has have had having do does did not n't also such other same own many several
    certain various only very then thus so here there i.e. e.g. resp. etc. cf."""
)
_BREAKS = frozenset([";", ":", "?", "!", "[", "]", "{", "}", "(", ")"])


def is_content(word: str, tag: str) -> bool:
    """Whether the token is a word that carries meaning of its own: no formula, number or function word."""
    return tag.startswith(_CONTENT_TAGS) and len(word) > 1 and word.lower() not in _LIGHT_WORDS and _has_letter(word)


def _has_letter(word: str) -> bool:
    return word.isalpha() or (any(map(str.isalpha, word)) and not (word[0] == "\\" and word[1:].isalpha()))


def phrase_mention(analysis: Analysis, first: int, stop: int, *, cues: int = 0, weight: float = 1.0) -> Mention | None:
    """The tokens `first` to `stop - 1` from their first content word to their last, unless brackets break them up."""
    tokens = analysis.tokens
    content = [i for i in range(first, stop) if is_content(tokens.words[i], tokens.tags[i])]
    if not content:
        return None
    first, stop = content[0], content[-1] + 1
    key = join_keys(tokens.keys[first:stop])
    if REFERENCE_TAG in tokens.tags[first:stop]:
        return None
    if not key or any(word in _BREAKS or word.startswith(("$$", "\\[")) for word in tokens.words[first:stop]):
        return None
    start, end = tokens.span(first, stop)
    return Mention(key, " ".join(analysis.text.content[start:end].split()), start, end, cues, weight)
