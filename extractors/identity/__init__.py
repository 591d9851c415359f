"""Term identity: the key that every extractor, reference list and index shares, and the label that readers see."""

from extractors.identity.english import singular
from extractors.identity.keys import Key, head_of, join_keys, term_key, word_key
from extractors.identity.labels import choose_label, expand, term_label

__all__ = ["Key", "choose_label", "expand", "head_of", "join_keys", "singular", "term_key", "term_label", "word_key"]
