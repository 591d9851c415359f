"""Learn the endings of verbs and comparatives: python -m training.pipeline.endings LABELS

spaCy's lemmatiser is right for the words that WordNet has, and guesses at others ("categorifie"). The fewest endings
that reproduce it on the first kind carry over to the second.
"""

import json
import sys
from collections import Counter, defaultdict
from pathlib import Path

import spacy
from spacy.tokens import Doc

from extractors.language.lemmas import ENDINGS, INFLECTIONS, WORD_START, uninflect
from training.pipeline.label import read_labels


def known_lemmas(forms: set[tuple[str, str]]) -> dict[str, dict[str, str]]:
    """For each inflection, the lemma of each (word, tag) that WordNet knows."""
    nlp = spacy.load("en_core_web_sm", exclude=["tok2vec", "tagger", "parser", "ner"])
    index = nlp.get_pipe("lemmatizer").lookups.get_table("lemma_index")  # type: ignore[attr-defined]
    dictionary = {*index["verb"], *index["adj"]}
    known: dict[str, dict[str, str]] = defaultdict(dict)
    for word, tag in sorted(forms):
        lemma = nlp(Doc(nlp.vocab, [word], tags=[tag]))[0].lemma_
        if lemma in dictionary:
            known[INFLECTIONS[tag]][word] = lemma
    return known


def learn(lemmas: dict[str, str]) -> dict[str, str]:
    """From short endings to long ones, keep each replacement that mends more words than it spoils."""
    endings: dict[str, str] = {}
    for size in range(1, max(map(len, lemmas)) + 2):
        votes: dict[str, Counter[str]] = defaultdict(Counter)
        right: Counter[str] = Counter()
        for word, lemma in lemmas.items():
            marked, wanted = WORD_START + word, WORD_START + lemma
            stem, ending = marked[:-size], marked[-size:]
            right[ending] += uninflect(word, endings) == lemma
            if len(ending) == size and wanted.startswith(stem):
                votes[ending][wanted.removeprefix(stem)] += 1
        for ending, replacements in votes.items():
            [(best, times)] = replacements.most_common(1)
            # One word's oddity ("has", "lay") must not spread to all that end like it.
            if times > right[ending] + (not ending.startswith(WORD_START) and size < 5):
                endings[ending] = best
    return endings


if __name__ == "__main__":
    sentences = read_labels(Path(sys.argv[1]), "train-*")
    pairs = {pair for sentence in sentences for pair in zip(sentence.words, sentence.tags, strict=True)}
    forms = {(word.lower(), tag) for word, tag in pairs if tag in INFLECTIONS and word.isalpha()}
    table = {inflection: learn(lemmas) for inflection, lemmas in known_lemmas(forms).items()}
    ENDINGS.write_text(json.dumps(table, sort_keys=True, indent=0) + "\n", encoding="utf-8")
