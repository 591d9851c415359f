"""Our layers over the encoder: every short span of a sentence is scored for each of SciERC's entity types."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import torch
from safetensors import safe_open
from safetensors.torch import load_file
from torch import nn

from extractors.dygie.encoder import Encoder
from extractors.dygie.predictions import KINDS

WIDEST_SPAN = 8  # DyGIE++'s, as are the scorer's width and its dropout
SCORER_WIDTH = 150
DROPOUT = 0.4
CONTEXT_WIDTH = 200


class Entity(NamedTuple):
    """The words `first` to `stop - 1` are an entity with this probability, most likely of the type `kind`."""

    first: int
    stop: int
    kind: str
    probability: float


@dataclass(frozen=True, slots=True)
class Design:
    """What a file of weights says about itself. A span is an entity if its likeliest type reaches `threshold`."""

    encoder: str
    depth: int
    width: int
    threshold: float


def enumerate_spans(lengths: Sequence[int]) -> torch.Tensor:
    """The rows (first, stop) of all the spans within sentences of these lengths."""
    ends = torch.tensor(lengths).cumsum(0).repeat_interleave(torch.tensor(lengths))
    stops = torch.arange(len(ends))[:, None] + torch.arange(1, WIDEST_SPAN + 1)
    firsts, widths = (stops <= ends[:, None]).nonzero().T
    return torch.stack([firsts, firsts + widths + 1], 1)


class SpanScorer(nn.Module):
    """A learned mix of the encoder's layers, a BiLSTM in place of fine-tuning, and a feed-forward span scorer."""

    def __init__(self, design: Design) -> None:
        super().__init__()
        self.mix = nn.Parameter(torch.zeros(design.depth + 1))
        self.context = nn.LSTM(design.width, CONTEXT_WIDTH, bidirectional=True)
        # The scorer's first layer, applied to each word once instead of to each span.
        self.roles = nn.Linear(2 * CONTEXT_WIDTH, 3 * SCORER_WIDTH)
        self.widths = nn.Parameter(torch.zeros(WIDEST_SPAN + 1, SCORER_WIDTH))
        self.scorer = nn.Sequential(
            nn.ReLU(), nn.Linear(SCORER_WIDTH, SCORER_WIDTH), nn.ReLU(), nn.Linear(SCORER_WIDTH, len(KINDS))
        )

    def forward(self, states: torch.Tensor, spans: torch.Tensor) -> torch.Tensor:
        """Each span's scores: first that of no entity, fixed at 0, then one for each type."""
        words = torch.einsum("l,lwd->wd", self.mix.softmax(0), states)
        words, _ = self.context(nn.functional.dropout(words, DROPOUT, self.training))
        opening, closing, inside = self.roles(nn.functional.dropout(words, DROPOUT, self.training)).chunk(3, 1)
        totals = nn.functional.pad(inside.cumsum(0), (0, 0, 1, 0))
        first, stop = spans.T
        ends = opening.index_select(0, first) + closing.index_select(0, stop - 1)
        mean = (totals.index_select(0, stop) - totals.index_select(0, first)) / (stop - first)[:, None]
        return nn.functional.pad(self.scorer(ends + mean + self.widths.index_select(0, stop - first)), (1, 0))


def decode(scores: torch.Tensor, spans: torch.Tensor, threshold: float) -> list[Entity]:
    """The likely spans in reading order; of two that overlap, only the likelier."""
    probabilities = scores.softmax(1)
    best, kinds = probabilities[:, 1:].max(1)
    taken: set[int] = set()
    entities = []
    for row in sorted((best >= threshold).nonzero()[:, 0].tolist(), key=lambda row: -best[row]):
        first, stop = spans[row].tolist()
        if taken.isdisjoint(range(first, stop)):
            taken.update(range(first, stop))
            entities.append(Entity(first, stop, KINDS[kinds[row]], 1 - probabilities[row, 0].item()))
    return sorted(entities)


class Model:
    """The trained layers in the file `path`, over the encoder that it names."""

    def __init__(self, path: Path) -> None:
        with safe_open(path, "pt") as file:
            self._design = Design(**json.loads(file.metadata()["design"]))
        self._scorer = SpanScorer(self._design).eval()
        self._scorer.load_state_dict(load_file(path))
        self._encoder = Encoder(self._design.encoder, self._design.depth)

    @torch.no_grad()
    def entities(self, words: Sequence[str], lengths: Sequence[int]) -> list[Entity]:
        """The entities in one passage, whose `words` fall into sentences of these `lengths`."""
        spans = enumerate_spans(lengths)
        with _one_thread():
            return decode(self._scorer(self._encoder(words), spans), spans, self._design.threshold)


@contextmanager
def _one_thread() -> Iterator[None]:
    """Rounding depends on how sums are shared among threads, and a build already has a process for each core."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(threads)
