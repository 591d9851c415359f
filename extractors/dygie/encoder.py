"""A frozen pretrained encoder from Hugging Face, as vectors for whole words."""

import sys
from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from typing import Any

import torch
from filelock import FileLock
from huggingface_hub import constants, try_to_load_from_cache
from transformers import AutoModel, AutoTokenizer
from transformers.utils import logging

from extractors.errors import MathkgError
from extractors.language.reading import reading

WINDOW_PIECES = 510  # BERT's 512 positions, less its two markers
WORD_PIECES = 12  # only addresses and stray markup have more


class Encoder:
    """The first `depth` layers of the model `name`, which is downloaded if this machine does not have it."""

    def __init__(self, name: str, depth: int) -> None:
        logging.set_verbosity_error()  # it would list the layers that we leave out on purpose
        logging.disable_progress_bar()
        self._tokenizer, self._model = _load_local(name, depth) or _download(name, depth)

    @torch.no_grad()
    def __call__(self, words: Sequence[str]) -> torch.Tensor:
        """Each word's vector in each layer, as (layers, words, width): the mean of its pieces, standardised."""
        tokenizer = self._tokenizer
        spelt = tokenizer([f" {reading(word)}" for word in words], add_special_tokens=False)["input_ids"]
        spelt = [own[:WORD_PIECES] or [tokenizer.unk_token_id] for own in spelt]
        pieces = list(chain.from_iterable(spelt))
        windows = []
        for first in range(0, len(pieces), WINDOW_PIECES):
            window = [tokenizer.cls_token_id, *pieces[first : first + WINDOW_PIECES], tokenizer.sep_token_id]
            layers = self._model(torch.tensor([window]), output_hidden_states=True).hidden_states
            windows.append(torch.cat(layers)[:, 1:-1].float())
        states = torch.cat(windows, 1)
        owners = torch.arange(len(words)).repeat_interleave(torch.tensor(list(map(len, spelt))))
        sums = states.new_zeros(len(states), len(words), states.shape[2]).index_add_(1, owners, states)
        return torch.nn.functional.layer_norm(sums, sums.shape[2:])


def _load(source: str, depth: int) -> tuple[Any, Any]:
    tokenizer = AutoTokenizer.from_pretrained(source)
    if len(tokenizer) <= len(tokenizer.all_special_tokens):  # what an interrupted download leaves
        raise OSError(f"{source} has no vocabulary")
    return tokenizer, AutoModel.from_pretrained(source, num_hidden_layers=depth).eval()


def _load_local(name: str, depth: int) -> tuple[Any, Any] | None:
    """By its folder, if it is all there: given a name, the client calls the hub even with `local_files_only`."""
    try:
        config = Path(name, "config.json") if Path(name).is_dir() else try_to_load_from_cache(name, "config.json")
        return _load(str(Path(config).parent), depth) if isinstance(config, str | Path) else None
    except (OSError, ValueError):
        return None


def _download(name: str, depth: int) -> tuple[Any, Any]:
    folder = Path(constants.HF_HUB_CACHE)
    try:
        with FileLock(folder / "mathkg.lock"):  # one worker downloads, and the others wait for it
            if loaded := _load_local(name, depth):
                return loaded
            print(f"dygie: downloading its encoder {name} from Hugging Face to {folder}, once.", file=sys.stderr)
            return _load(name, depth)
    except (OSError, ValueError) as error:
        cause = str(error).strip().partition("\n")[0]
        raise MathkgError(f"dygie could not download its encoder {name} from Hugging Face: {cause}") from error
