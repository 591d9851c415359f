"""Vectors of words, by which what is learned of some words spreads to those of like meaning."""

from collections.abc import Sequence

import numpy as np
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from onnxruntime import InferenceSession
from tokenizers import Tokenizer

ENCODER = "Xenova/all-MiniLM-L6-v2"
_BATCH = 256


def embed(words: Sequence[str]) -> NDArray[np.float32]:
    """A sentence encoder's vector of each word by itself, centred and of unit length."""
    splitter = Tokenizer.from_file(hf_hub_download(ENCODER, "tokenizer.json"))
    splitter.enable_padding()
    encoder = InferenceSession(hf_hub_download(ENCODER, "onnx/model.onnx"))
    order, parts = np.argsort(list(map(len, words)), kind="stable"), []
    for start in range(0, len(words), _BATCH):
        pieces = splitter.encode_batch([words[at] for at in order[start : start + _BATCH]])
        ids, mask = np.array([each.ids for each in pieces]), np.array([each.attention_mask for each in pieces])
        states = encoder.run(None, {"input_ids": ids, "attention_mask": mask, "token_type_ids": 0 * ids})[0]
        parts.append((states * mask[..., None]).sum(1) / mask.sum(1, keepdims=True))
    vectors = np.concatenate(parts)[np.argsort(order)].astype(np.float32)
    vectors -= vectors.mean(0)
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
