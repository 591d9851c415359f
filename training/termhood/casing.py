"""Which words are written in lower case within a sentence, and which are names.

python -m training.termhood.casing CACHE
"""

import re
import sys
from collections import Counter
from pathlib import Path

from huggingface_hub import hf_hub_download

from extractors.identity import word_key
from extractors.termhood.background import DATA
from extractors.termhood.roles import LONGEST_SURNAME
from training.termhood.corpora import corpus, index_names, lines

SOURCES = ("arxiv", "inspec", "nlab", "planetmath-bodies", "stacks")
CASED_VOCABULARY = "google-bert/bert-base-cased"
# Titles and references capitalise common words, so a name must be capitalised much more often than not.
NAME_SHARE = 0.8
LEAST_USES = 2
# A longer name may be the title of a book.
LONGEST_EPONYMOUS = 3


def vocabulary(model: str) -> list[str]:
    """The whole words of a BERT vocabulary, commonest first."""
    words = lines(Path(hf_hub_download(model, "vocab.txt")))
    return [word for word in words if word.isascii() and word.isalpha() and len(word) > 1]


def casing(cache: Path) -> dict[str, bool]:
    """Whether each word's key is that of a common word. Mathematical use outranks general English."""
    common = {}
    for word in reversed(vocabulary(CASED_VOCABULARY)):
        if word.islower() or (word.istitle() and word_key(word) not in common):
            common[word_key(word)] = word.islower()
    surnames = _surnames() - {key for key, is_common in common.items() if is_common}
    lower: Counter[str] = Counter()
    capital: Counter[str] = Counter()
    for analysis, _ in (document for name in SOURCES for document in corpus(name, cache)):
        words = analysis.tokens.words
        for sentence in analysis.tokens.sentences:
            for at in sentence[1:]:
                # Beside another capital, or before a number, a capital may be a title's or a cross-reference's.
                plain = words[at - 1].islower() and at + 1 < sentence.stop and words[at + 1].islower()
                # What opens a bracket may be the key of a citation: "(borceux, Corollary 2)".
                cited = words[at - 1] in ("(", "[")
                for part in filter(str.isalpha, words[at].split("-")):
                    if part.islower() and not cited:
                        lower[word_key(part)] += 1
                    elif plain and part.istitle():
                        capital[word_key(part)] += 1
    for key in lower.keys() | capital.keys():
        uses = lower[key] + capital[key]
        if uses >= (3 * LEAST_USES if key in common else LEAST_USES):
            common[key] = capital[key] < NAME_SHARE * uses
    common |= dict.fromkeys([*_eponyms(), *surnames], False)
    return {key: is_common for key, is_common in common.items() if len(key) > 1 and key.isascii() and key.isalpha()}


def _surnames() -> set[str]:
    """The last words of the pages about people, unless some other page's name has them in lower case."""
    names = index_names()
    people = (name.split()[-1] for name in names if name.istitle() and name.count(" ") == 1)
    lower = {word_key(word) for name in names for word in re.split("[-– ]", name) if word.islower()}
    return {word_key(surname) for surname in people if len(surname) > LONGEST_SURNAME} - lower


def _eponyms() -> list[str]:
    """Common words that nLab's page names and Wikidata's labels mostly capitalise: "Day convolution"."""
    votes: Counter[str] = Counter()
    for name in index_names():
        words = re.split("[-– ]", name)
        if len(words) > 1 and words[-1].islower() and len(words) <= LONGEST_EPONYMOUS:
            votes.update({word_key(word): 1 if word.istitle() else -1 for word in words if word.isalpha()})
    return [key for key, lead in votes.items() if lead >= LEAST_USES and len(key) <= LONGEST_SURNAME]


if __name__ == "__main__":
    spelt = (key if is_common else key.title() for key, is_common in sorted(casing(Path(sys.argv[1])).items()))
    (DATA / "casing.txt").write_text("\n".join(spelt) + "\n", encoding="utf-8")
