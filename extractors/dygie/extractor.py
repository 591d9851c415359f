"""The `dygie` extractor. torch is imported only when a text is read."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from extractors.dygie.predictions import GENERIC, KINDS
from extractors.errors import MathkgError
from extractors.language.phrases import phrase_mention
from extractors.language.sentences import passages
from extractors.protocol import Mention, Term, best_first
from extractors.text import Analysis

if TYPE_CHECKING:
    from extractors.dygie.network import Model
    from extractors.tally import Tally

WEIGHTS = Path(__file__).with_name("layers.safetensors")
PASSAGE_TOKENS = 200  # about the length of the longer abstracts that it was trained on


@dataclass(frozen=True, slots=True)
class Dygie:
    """Every span that the model takes for a scientific entity, best first by the sum of its probabilities.

    Raises `MathkgError` if the `dygie` extra is not installed.
    """

    weights: Path = WEIGHTS

    name = "dygie"
    description = "After DyGIE++: spans that a neural model, trained on SciERC, takes for scientific entities."
    needs_parse = False
    informed_by = frozenset[str]()

    def __post_init__(self) -> None:
        if not (find_spec("torch") and find_spec("transformers")):
            raise MathkgError(
                "The dygie extractor needs its extra. In a clone: pip install '.[dygie]'. Or name only the others."
            )

    @property
    def settings(self) -> str:
        return sha256(self.weights.read_bytes()).hexdigest()

    def find(self, analysis: Analysis) -> Iterator[Mention]:
        for sentences in passages(analysis.tokens.sentences, PASSAGE_TOKENS):
            offset = sentences[0].start
            words = analysis.tokens.words[offset : sentences[-1].stop]
            for first, stop, kind, probability in _model(self.weights).entities(words, list(map(len, sentences))):
                cues = 1 << KINDS.index(kind)
                mention = phrase_mention(analysis, offset + first, offset + stop, cues=cues, weight=probability)
                if mention and kind != GENERIC:
                    yield mention

    def select(self, tally: "Tally") -> Sequence[Term]:
        terms = [
            Term(key, total / (1 + total), f"taken for an entity in {times} of its uses, mostly {KINDS[cues.argmax()]}")
            for key, total, times, cues in zip(
                tally.keys, tally.weight.tolist(), tally.frequency, tally.cues, strict=True
            )
        ]
        return best_first(terms)


@cache
def _model(weights: Path) -> "Model":
    from extractors.dygie.network import Model

    return Model(weights)
