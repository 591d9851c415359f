"""All of a graph's triples as JSON-LD: an object for each node, under a context that lets its values be plain.

It works on the text of the triples, whose strings are already JSON's.
"""

import io
import json
import shutil
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from functools import cache
from typing import IO, Any
from zlib import crc32

from kg.exports.request import Request
from kg.model.vocabulary import PREFIXES, expand, prefixed
from kg.store.embedded import open_triples

_TYPE = f"<{expand('rdf:type')}>"
# A value's kind is what follows its closing quote, or ">" for an IRI.
_IRI, _STRING, _INTEGER = ">", "", f"^^<{expand('xsd:integer')}>"
_COMPRESSED_BYTES_A_PILE = 2_000_000


def write_json_ld(request: Request, out: IO[bytes]) -> None:
    kinds: dict[str, str] = {}
    dropped = set(map(str, request.dropped))
    # The context must come first for a reader that streams, but is known only at the end.
    with tempfile.TemporaryFile() as body:
        for pile in _piles(request):
            if nodes := ",\n".join(_nodes(pile, dropped, kinds)):
                body.write(b",\n" * bool(body.tell()) + nodes.encode())
        terms = {_short(name): _definition(kind) for name, kind in kinds.items() if kind not in (_STRING, _INTEGER)}
        head: dict[str, Any] = {"@context": PREFIXES | dict(sorted(terms.items()))}
        head |= {"@id": request.named} if request.named else {}
        out.write(json.dumps(head, ensure_ascii=False, indent=1).removesuffix("\n}").encode() + b',\n "@graph": [\n')
        body.seek(0)
        shutil.copyfileobj(body, out)
        out.write(b"\n]}\n")


def _piles(request: Request) -> Iterator[Iterable[str]]:
    """The lines in piles that fit in memory, with all of a subject's in one."""
    edition = request.graph.embedded.edition
    record = [f"{triple} .\n".encode() for triple in request.filter_triples(request.scheme)]
    with ExitStack() as stack:
        stream = stack.enter_context(open_triples(edition))
        count = min(1 + edition.triples.stat().st_size // _COMPRESSED_BYTES_A_PILE, 200)
        piles = [stack.enter_context(tempfile.TemporaryFile()) for _ in range(count)]
        writes = [pile.write for pile in piles]
        for lines in (io.BufferedReader(stream, 1 << 20), record):  # type: ignore[type-var]
            for line in lines:
                writes[crc32(line[: line.index(b" ")]) % count](line)
        for pile in piles:
            pile.seek(0)
            yield pile.read().decode().split(" .\n")[:-1]


def _nodes(lines: Iterable[str], dropped: set[str], kinds: dict[str, str]) -> Iterator[str]:
    """A property is defined in `kinds` by the first value that it is met with. One of another kind is spelt out."""
    nodes: defaultdict[str, defaultdict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for line in lines:
        subject, name, value = line.split(" ", 2)
        if dropped and (subject in dropped or value in dropped):
            continue
        if name == _TYPE:
            nodes[subject][name].append(f'"{_short(value)}"')
            continue
        end = value.rfind('"') + 1
        text, kind = (value[:end], value[end:]) if end else (f'"{value[1:-1]}"', _IRI)
        if kinds.setdefault(name, kind) != kind:
            text = _spelt_out(text, kind)
        nodes[subject][name].append(text[1:-1] if kind == _INTEGER and text[0] == '"' else text)
    for subject, facts in nodes.items():
        values = (f'"{_short(name)}":{each[0] if len(each) == 1 else _array(each)}' for name, each in facts.items())
        yield f'{{"@id":"{subject[1:-1]}",{",".join(values)}}}'


def _array(values: list[str]) -> str:
    return f"[{','.join(values)}]"


def _spelt_out(text: str, kind: str) -> str:
    if kind == _IRI:
        return f'{{"@id":{text}}}'
    return json.dumps({"@value": json.loads(text)} | (_definition(kind) if kind else {}), ensure_ascii=False)


def _definition(kind: str) -> dict[str, str]:
    return {"@language": kind[1:]} if kind[0] == "@" else {"@type": "@id" if kind == _IRI else _short(kind[2:])}


@cache
def _short(written: str) -> str:
    return "@type" if written == _TYPE else prefixed(written[1:-1])
