"""The process that runs users' queries. It reads a JSON job a line, and writes a JSON line and a body for each."""

import codecs
import csv
import io
import json
import os
import signal
import sys
import threading
from pathlib import Path
from typing import Any

import pyoxigraph as ox

from extractors.errors import MathkgError
from kg.model.vocabulary import PREFIXES
from kg.store.embedded import EmbeddedStore
from kg.web.sparql.messages import MEGABYTE, Answer, Job, RefusedError, stopped
from kg.web.sparql.screening import forgo_network, invalid, refuse_service

_TSV, _N_TRIPLES = ox.QueryResultsFormat.TSV, ox.RdfFormat.N_TRIPLES
_BARE = (ox.NamedNode, ox.Literal)
# The parser recurses, and some systems give a thread only 512 kB.
STACK_BYTES = 16 << 20


class _Capped(io.BytesIO):
    """A buffer that stops the evaluation which fills it. `heading` is the number of lines that are not rows."""

    def __init__(self, job: Job, heading: int | None = None) -> None:
        super().__init__()
        self._job, self._counts, self.rows = job, heading is not None, -(heading or 0)

    def write(self, data: Any) -> int:
        self.rows += data.count(b"\n") if self._counts else 0
        if self.rows > self._job.rows:
            raise stopped(f"size limit of {self._job.rows:,} rows")
        if self.tell() + len(data) > self._job.answer_bytes:
            raise stopped(f"size limit of {self._job.answer_bytes / MEGABYTE:g} MB")
        return super().write(data)


def answer(store: EmbeddedStore, job: Job) -> Answer:
    refuse_service(job.sparql)
    try:
        return _evaluate(store.oxigraph, job)
    except SyntaxError as error:
        raise invalid(job.sparql, error) from error
    except (OSError, RuntimeError):
        store.run(job.sparql)  # It moves to a rebuilt graph, mends a damaged index, or explains the failure.
        return _evaluate(store.oxigraph, job)


def _evaluate(store: ox.Store, job: Job) -> Answer:
    """The answer is first written a row to a line, which is how rows are counted without Python touching each."""
    found = store.query(job.sparql, prefixes=PREFIXES)
    is_rdf = isinstance(found, ox.QueryTriples)
    media_type = job.rdf_type if is_rdf else job.results_type
    if media_type is None:
        example = "text/turtle" if is_rdf else "application/sparql-results+json"
        raise RefusedError(406, f"The Accept header allows no format that suits this query, such as {example}.")
    lines, out = _Capped(job, int(isinstance(found, ox.QuerySolutions))), _Capped(job)
    if isinstance(found, ox.QueryTriples):
        found.serialize(lines, _N_TRIPLES)
        triples = ox.parse(lines.getvalue(), _N_TRIPLES, lenient=True)
        ox.serialize(triples, out, ox.RdfFormat.from_media_type(media_type), prefixes=PREFIXES)
    else:
        found.serialize(lines, _TSV)
        parsed = ox.parse_query_results(lines.getvalue(), _TSV)
        if media_type == "text/csv" and isinstance(parsed, ox.QuerySolutions):
            _write_csv(parsed, out)
        else:
            parsed.serialize(out, ox.QueryResultsFormat.from_media_type(media_type))
    return Answer(media_type, lines.rows, out.getvalue())


def _write_csv(solutions: ox.QuerySolutions, out: io.BytesIO) -> None:
    """The W3C format. Oxigraph's own writer leaves a comma in an IRI unquoted."""
    writer = csv.writer(codecs.getwriter("utf-8")(out))
    writer.writerow(variable.value for variable in solutions.variables)
    writer.writerows([node.value if type(node) in _BARE else node for node in row] for row in solutions)


def _reply(store: EmbeddedStore, job: Job) -> None:
    try:
        forgo_network()
        media_type, rows, body = answer(store, job)
        heading: dict[str, Any] = {"media_type": media_type, "rows": rows}
    except BaseException as error:  # A panic in the engine is no Exception, and the server must hear of it too.
        body = (str(error) if isinstance(error, MathkgError) else f"The query failed: {error}").encode()
        heading = {"status": error.status if isinstance(error, RefusedError) else 500}
    sys.stdout.buffer.write(json.dumps(heading | {"length": len(body)}).encode() + b"\n")
    sys.stdout.buffer.write(body)
    sys.stdout.buffer.flush()


def main() -> None:
    """The main thread only listens, so the process ends as soon as its server does, even in mid-query."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.stack_size(STACK_BYTES)
    store = EmbeddedStore(Path(sys.argv[1]))
    for line in sys.stdin.buffer:
        threading.Thread(target=_reply, args=(store, Job(*json.loads(line))), daemon=True).start()
    os._exit(0)


if __name__ == "__main__":
    main()
