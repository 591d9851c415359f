"""Writing Oxigraph's files without Oxigraph.

Its own loader runs in one process, leaves tables uncompressed, and never forgets the text of a deleted triple. Here any
worker turns triples into sorted RocksDB tables, a *run*, and RocksDB merges runs into a new store or an earlier one.
"""

import os
import shutil
from collections import defaultdict, deque
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from itertools import chain, compress, count, repeat, zip_longest
from operator import ne
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple, cast
from uuid import uuid4

import numpy as np
import rocksdict as rocks
from numpy.typing import NDArray

from kg.store.encoding import IRI_BYTES, STORAGE_VERSION, encode, terms_with
from kg.store.seal import seal

# RocksDB's column families. Each triple is a key in three, as its terms in some order. The rest are for named graphs.
ORDERS = {"dspo": [0, 1, 2], "dpos": [1, 2, 0], "dosp": [2, 0, 1]}
TEXTS = "id2str"
# Exact once all tables are merged.
_KEYS = "rocksdb.estimate-num-keys"
_FAMILIES = (TEXTS, "spog", "posg", "ospg", "gspo", "gpos", "gosp", *ORDERS, "graphs")
# Its file or, from another machine, its bytes.
Table = Path | bytes


class Run(NamedTuple):
    """Tables by family, of what `goes` and what `comes`. The texts with the `doubtful` hashes may have no use left."""

    goes: dict[str, Table]
    comes: dict[str, Table]
    doubtful: list[bytes]


def run_of(new: Iterable[bytes], old: Sequence[bytes], folder: Path | None = None) -> Run:
    """What makes a store that has the `old` N-Triples have the `new` instead. Its files go in any `folder`."""
    coming: Iterable[Collection[bytes]] = map(_lines, new)
    going: set[bytes] = set()
    if old:
        now: set[bytes] = set()
        for after, before in zip_longest(coming, map(_lines, old), fillvalue=()):
            # Most lines of a piece stay where they were, and comparing them is quicker than hashing them.
            differs = [*map(ne, after, before), *repeat(True, abs(len(after) - len(before)))]
            now.update(compress(after, differs))
            going.update(compress(before, differs))
        coming, going = [now - going], going - now
    lost: dict[bytes, bytes] = {}
    texts: dict[bytes, bytes] = {}
    goes = {family: _table(keys, None, folder) for family, keys in _keys([going], lost)}
    comes = {family: _table(keys, repeat(b""), folder) for family, keys in _keys(coming, texts)}
    if hashes := sorted(texts):
        comes[TEXTS] = _table(hashes, map(texts.__getitem__, hashes), folder)
    return Run(goes, comes, list(lost.keys() - texts.keys()))


def _lines(triples: bytes) -> list[bytes]:
    return triples.split(b" .\n")[:-1]


def _keys(parts: Iterable[Iterable[bytes]], texts: dict[bytes, bytes]) -> Iterator[tuple[str, list[bytes]]]:
    """The sorted keys of some lines in each order. Each distinct term is encoded once, and numbers do the sorting."""
    number: defaultdict[bytes, int] = defaultdict(count().__next__)
    split = (chain.from_iterable(map(bytes.split, lines, repeat(b" "), repeat(2))) for lines in parts)
    numbers = np.fromiter(map(number.__getitem__, chain.from_iterable(split)), np.int32)
    if not number:
        return
    encoded = [encode(term, texts) for term in number]
    rank = dict(zip(sorted(set(encoded)), count()))
    triples = np.fromiter(map(rank.__getitem__, encoded), np.int32)[numbers].reshape(-1, 3).T
    terms, shape = np.array(list(rank), "S"), (len(rank),) * 3
    sizes = np.fromiter(map(len, rank), np.uint8)
    for family, order in ORDERS.items():
        places = np.sort(np.ravel_multi_index(triples[order], shape))
        columns = np.unravel_index(places[np.diff(places, prepend=-1) > 0], shape)
        yield family, _joined(terms, np.array(columns), sizes, order.index(2))


def _joined(terms: NDArray[np.bytes_], columns: NDArray, sizes: NDArray[np.uint8], of_objects: int) -> list[bytes]:
    """The terms of each key, run together. Only objects differ in size, so keys are made for one size at a time."""
    keys, own_sizes = np.empty(columns.shape[1], object), sizes[columns[of_objects]]
    for size in np.unique(sizes).tolist():
        rows = np.flatnonzero(own_sizes == size)
        parts = np.empty(len(rows), ",".join(f"S{size if n == of_objects else IRI_BYTES}" for n in range(3)))
        for number, column in enumerate(columns):
            parts[f"f{number}"] = terms[column[rows]]
        keys[rows] = parts.view(f"V{parts.itemsize}")
    return keys.tolist()


def _table(keys: Sequence[bytes], values: Iterable[bytes] | None, folder: Path | None) -> Table:
    """Without `values`, it deletes the keys."""
    if folder is None:
        with TemporaryDirectory(prefix="mathkg-") as own:
            return cast(Path, _table(keys, values, Path(own))).read_bytes()
    with _as_os_errors():
        writer, file = rocks.SstFileWriter(_options(block_bytes=2**16)), folder / uuid4().hex
        writer.open(str(file))
        deque(map(writer.__delitem__, keys) if values is None else map(writer.__setitem__, keys, values), maxlen=0)
        writer.finish()
    return file


class Runs:
    """Runs that wait in a folder to be merged."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._count = folder, 0
        self._doubtful: set[bytes] = set()

    def add(self, run: Run) -> None:
        self._count += 1
        self._doubtful.update(run.doubtful)
        for kind, tables in (("goes", run.goes), ("comes", run.comes)):
            for family, table in tables.items():
                file = self._folder / f"{family}-{kind}-{self._count}"
                table.rename(file) if isinstance(table, Path) else file.write_bytes(table)

    def merge(self, store: Path, earlier: Path | None, triples: int) -> None:
        """Make a sealed store of these and any `earlier` one, which stays as it is.

        Raises `OSError`, also if an amended store has not so many `triples`: one that two pieces had may have gone.
        """
        if earlier:
            shutil.copytree(earlier, store, copy_function=_link_tables)
        _allow_open_files()
        # Most lookups are of subjects and texts, and each unpacks a block. The other orders are mostly read in runs.
        options, subjects, texts = (_options(size, dictionary_bytes=2**15) for size in (2**15, 2**13, 2**13))
        # This is several times slower, and saves a quarter on texts but little on hashes.
        texts.set_compression_type(rocks.DBCompressionType.lz4hc())
        texts.set_compression_options(w_bits=-14, level=3, strategy=0, max_dict_bytes=2**15)
        families = dict.fromkeys(_FAMILIES, options) | {"dspo": subjects, TEXTS: texts}
        with _as_os_errors(), closing(rocks.Rdict(str(store), options, families)) as database:
            database[b"oxversion"] = STORAGE_VERSION.to_bytes(8)
            self._merge({family: database.get_column_family(family) for family in (*ORDERS, TEXTS)})
            if earlier and database.get_column_family("dspo").property_int_value(_KEYS) != triples:
                raise OSError(f"{store} is out of step with its triples")
        seal(store)

    def _merge(self, families: Mapping[str, rocks.Rdict]) -> None:
        moving = rocks.IngestExternalFileOptions()
        moving.set_move_files(True)

        def take_in(name: str) -> None:
            # A triple that goes from one run may come in another.
            for kind in ("goes", "comes"):
                if tables := [str(table) for table in self._folder.glob(f"{name}-{kind}-*")]:
                    families[name].ingest_external_file(tables, moving)

        with ThreadPoolExecutor(len(families)) as threads:
            list(threads.map(take_in, families))
            for digest in _unused(self._doubtful, [families[each] for each in ORDERS]):
                del families[TEXTS][digest]
            list(threads.map(lambda family: family.compact_range(None, None), families.values()))


def _unused(hashes: Iterable[bytes], orders: Sequence[rocks.Rdict]) -> list[bytes]:
    """Every term of a triple comes first in one order."""
    cursors = [order.iter() for order in orders]

    def starts_a_key(term: bytes, cursor: rocks.RdictIter) -> bool:
        cursor.seek(term)
        return cursor.valid() and cursor.key().startswith(term)

    return [each for each in hashes if not any(starts_a_key(t, cursor) for t in terms_with(each) for cursor in cursors)]


def _options(block_bytes: int, dictionary_bytes: int = 0) -> rocks.Options:
    """Oxigraph reads no compression but LZ4. A dictionary lets it find the predicates even in small blocks."""
    table = rocks.BlockBasedOptions()
    table.set_format_version(5)
    table.set_block_size(block_bytes)
    table.set_block_restart_interval(128)
    options = rocks.Options(raw_mode=True)
    options.set_block_based_table_factory(table)
    options.set_compression_type(rocks.DBCompressionType.lz4())
    options.set_compression_options(w_bits=-14, level=32767, strategy=0, max_dict_bytes=dictionary_bytes)
    options.create_missing_column_families(True)
    # All runs are merged in one pass, on all cores.
    options.set_num_levels(2)
    options.set_target_file_size_base(2**24)  # Each is held in memory until its dictionary is made.
    options.set_disable_auto_compactions(True)
    options.set_max_background_jobs(2 * len(_FAMILIES))
    options.set_max_subcompactions(max((os.cpu_count() or 1) // len(ORDERS), 1))
    options.set_compaction_readahead_size(2**16)
    return options


def _link_tables(source: str, target: str) -> None:
    """Tables never change, so two stores can share them."""
    with suppress(OSError):
        if source.endswith(".sst"):
            return os.link(source, target)
    shutil.copyfile(source, target)
    return None


def _allow_open_files() -> None:
    """The largest corpus has some hundreds of runs, and macOS allows 256 open files unless it is asked."""
    with suppress(ImportError, ValueError):
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, 4096), most))


@contextmanager
def _as_os_errors() -> Iterator[None]:
    """rocksdict raises a bare `Exception` for a full disk or a damaged file."""
    try:
        yield
    except Exception as error:
        if type(error) is not Exception:
            raise
        raise OSError(str(error)) from error
