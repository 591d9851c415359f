"""Train the parser on the teacher's labels and our tagger's tags: python -m training.pipeline.parser LABELS"""

import random
import sys
from pathlib import Path

import spacy
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import fix_random_seed, minibatch
from thinc.api import Adam

from extractors.language.models import PARSER, model_input
from extractors.language.tagger import Tagger
from training.pipeline.label import Labelled, read_labels

EPOCHS = 7
SENTENCES_IN_DOC = 4  # the parser is run on passages, so it must learn to look past their neighbours
BATCH_DOCS = 12
LEARNING_RATE = 3e-3
DROPOUT = 0.1
WIDTH = 64
MODEL = {
    "@architectures": "spacy.TransitionBasedParser.v2",
    "state_type": "parser",
    "extra_state_tokens": False,
    "hidden_width": 96,
    "maxout_pieces": 2,
    "use_upper": True,
    "tok2vec": {
        "@architectures": "spacy.Tok2Vec.v2",
        "embed": {
            "@architectures": "spacy.MultiHashEmbed.v2",
            "width": WIDTH,
            "attrs": ["LOWER", "SUFFIX", "SHAPE", "TAG"],
            "rows": [6000, 1500, 500, 500],
            "include_static_vectors": False,
        },
        "encode": {
            "@architectures": "spacy.MaxoutWindowEncoder.v2",
            "width": WIDTH,
            "depth": 4,
            "window_size": 1,
            "maxout_pieces": 2,
        },
    },
}


def example(nlp: Language, tagger: Tagger, sentences: list[Labelled]) -> Example:
    words: list[str] = []
    heads: list[int] = []
    for sentence in sentences:
        heads += [len(words) + head for head in sentence.heads]
        words += sentence.words
    lengths = [len(sentence.words) for sentence in sentences]
    shown = model_input(nlp.vocab, words, tagger.tag(words, lengths), lengths)
    deps = [dep for sentence in sentences for dep in sentence.deps]
    return Example(shown, Doc(nlp.vocab, [token.text for token in shown], heads=heads, deps=deps))


def train(sentences: list[Labelled], output: Path) -> None:
    fix_random_seed(0)
    sentences = [sentence for sentence in sentences if sentence.deps.count("ROOT") == 1]
    random.shuffle(sentences)
    nlp = spacy.blank("en", meta={"name": "mathkg_parser", "license": "MIT", "spacy_version": ">=3.8.0,<3.9.0"})
    nlp.add_pipe("parser", config={"model": MODEL})
    tagger = Tagger()
    examples = [example(nlp, tagger, group) for group in minibatch(sentences, SENTENCES_IN_DOC)]
    nlp.initialize(lambda: examples)
    optimiser = Adam(LEARNING_RATE, L2=0.01, use_averages=False)
    for epoch in range(EPOCHS):
        random.shuffle(examples)
        losses: dict[str, float] = {}
        for first in range(0, len(examples), BATCH_DOCS):
            optimiser.learn_rate = LEARNING_RATE * (1 - (epoch + first / len(examples)) / EPOCHS)
            nlp.update(examples[first : first + BATCH_DOCS], drop=DROPOUT, sgd=optimiser, losses=losses)
        print(f"epoch {epoch + 1}: loss {losses['parser']:.0f}", flush=True)
    # The vocabulary holds words of the training texts, and the parser has no need of it.
    nlp.to_disk(output, exclude=["vocab", "tokenizer"])


if __name__ == "__main__":
    train(read_labels(Path(sys.argv[1]), "train-*"), PARSER)
