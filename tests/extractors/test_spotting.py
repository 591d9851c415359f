from extractors import language
from extractors.identity import term_key
from extractors.language.spotting import Spotter, sentence_keys
from extractors.text import Text


def spotted(text, *phrases):
    ((tokens, _),) = language.load().tag([Text(text)])
    found = set(Spotter(map(term_key, phrases)).spot("".join(sentence_keys(tokens))))
    return [phrase for phrase in phrases if term_key(phrase) in found]


def test_a_term_is_found_next_to_punctuation():
    phrases = ["concurrency", "Kan extension", "(∞,1)-category"]
    assert spotted(r"On concurrency, topoi (Kan extensions) and $(\infty,1)$-categories.", *phrases) == phrases


def test_a_term_is_not_found_inside_a_word_or_across_paragraphs():
    assert spotted("A comonad is free\n\nGroups act.", "monad", "free group", "comonad") == ["comonad"]
