"""The files that are published on GitHub, each pinned to a commit and checked by its SHA-256."""

import hashlib
import json
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from kg.fetch.client import Client
from kg.remote.connection import IncompleteReplyError, shown
from kg.sources.datafolder import NLAB_SENTENCES, TAC_ABSTRACTS

URL = "https://raw.githubusercontent.com"


class Pin(NamedTuple):
    path: str  # in the data folder
    source: str  # REPOSITORY/COMMIT/PATH
    sha256: str

    def matches(self, content: bytes) -> bool:
        return hashlib.sha256(content).hexdigest() == self.sha256


_EXPERIMENTS = "ToposInstitute/tac-corpus/8ec361fea31f6922cc040176efac95ece2f74958/tac-experiments"
_PAPER_LISTS = {
    "author": "1c4da3773cc4b0c11b8ebd024880f97cbca1811d709d852c2a17eeaef5db1e54",
    "author_extractive": "6b3c36ca51a45a6a6ce54b5f55125938285309c4639a802b742a41f8e877cd09",
    "dygie": "f2910384c405eae45cc3dc90754e73c57d259ac9d8e0c556541e19c8032390b4",
    "dygie_extractive": "27b88ac8c3fde1fc400b75c12aa49b2140816883fe136de638bf3eae804017d2",
    "nlab": "f4f0341a73899c04888e5a5fb38d3956bdae102e01a78ca14ffd92af084f109d",
    "nlab_extractive": "6923237819d585b8bd18ac483b7efba41d9182d48a4e3977fa39715b800c7aae",
    "nps": "c69c3b75661883bda42a9301d8010f2a63ad092eed5326cec9c1a35d9095adfe",
    "nps_extractive": "30bc4c9023ddad31368cc61c587ad83ebd27a12c22990b7b9196c3a21ef1177b",
    "opentapioca": "d87cc7a85c47c3dfe3872b4035634dadaaa299d0926acc3871be26e46bb604ff",
    "opentapioca_extractive": "08e4be58810c686437987a95f7890314a087224389dadfa4afb80bcdae3b7af4",
    "parmenides": "e2795720ae683234e9602db0884cb70ce6ce1928ba35c74a99577961aa04f2fc",
    "parmenides_extractive": "7844538bd9424bc2ed50cfc1b808222ae25cba992df1ce3afd50698d31379afe",
    "textrank": "f931c4ef3b6bd7bd58989498cad026ce2d3a770ad84b906fe7734ff02a6a0f61",
    "textrank_extractive": "311c695c795b242d20355a71754a5020994be8f9675e6697b8b6dc85bf0a487e",
}
FILES = {
    "tac": [
        Pin(
            TAC_ABSTRACTS,
            f"{_EXPERIMENTS}/raw/tac_abstracts.json",
            "2caa4810304b8381530ebd6834265499404f0bafd8fd813a5e87d0b3108d608d",
        )
    ],
    "nlab": [
        Pin(
            "nlab/page_names.txt",
            "ToposInstitute/nLab2024-corpus/8fe1ac034227d251c5299f7675f97298a812b06a/2024/nlab_page_names_raw.txt",
            "b9eea5b09ce6af500ba8d6013a5a790b66acc8ad87324f8b4b7454c6793bb4d3",
        ),
        Pin(
            NLAB_SENTENCES,
            "ToposInstitute/nlab-corpus/61505f5fc7401a14b400c42616f5609257bc1838/nlab_examples.csv",
            "2b0e41b7fb15ed977e07bc50c2ee9aac0d37f35eb8d161a787eb3b5c19e6425a",
        ),
    ],
    "paper": [
        Pin(f"tac/paper/{name}.txt", f"{_EXPERIMENTS}/processed/{name}.txt", sha256)
        for name, sha256 in _PAPER_LISTS.items()
    ],
}


def download(name: str, url: str, folder: Path, client: Client) -> Iterator[tuple[str, bytes]]:
    """The files of one name. Those that `folder` already has are not asked for."""
    for done, pin in enumerate(FILES[name], 1):
        content = (folder / pin.path).read_bytes() if (folder / pin.path).is_file() else b""
        if not pin.matches(content):
            content = client.with_retries(partial(_checked, pin, f"{url.rstrip('/')}/{pin.source}", client))
        yield pin.path, content
        if pin.path == TAC_ABSTRACTS:
            yield "tac/corpus.jsonl", _without_keywords(content)
        client.progress(done, len(FILES[name]))


def _checked(pin: Pin, url: str, client: Client) -> bytes:
    content = client.get(url)
    if not pin.matches(content):
        raise IncompleteReplyError(f"{shown(url)} is not the published file: its SHA-256 should be {pin.sha256}.")
    return content


def _without_keywords(abstracts: bytes) -> bytes:
    records = ({"id": each["url"], "title": each["title"], "text": each["abstract"]} for each in json.loads(abstracts))
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records).encode()
