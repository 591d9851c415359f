"""RDF terms as Oxigraph keeps them on disk, in version 2 of its storage. Only the kinds that a build writes.

A term is a byte for its kind, and then its value or, for an IRI or a long text, a hash that a table of texts resolves.
Oxigraph checks the version when it opens a store, and tests/kg/store/test_indexing.py holds all this to its own loader.
"""

from decimal import Decimal

import msgspec
from nacl.bindings import crypto_shorthash_siphashx24 as siphash

from kg.model.vocabulary import PREFIXES

STORAGE_VERSION = 2
HASH_BYTES = 16
IRI_BYTES = 1 + HASH_BYTES

_IRI, _SHORT, _LONG, _SHORT_ENGLISH, _LONG_ENGLISH = b"\x01", b"\x10", b"\x11", b"\x14", b"\x16"
_TRUE, _FALSE, _INTEGER, _DECIMAL = b"\x1c", b"\x1d", b"\x20", b"\x21"
_DECIMAL_PLACES = 18
_XSD = PREFIXES["xsd"].encode()
_HASH_KEY = bytes(16)


def _inline(text: bytes) -> bytes:
    return text.ljust(HASH_BYTES - 1, b"\0") + bytes([len(text)])


_ENGLISH = _inline(b"en")


def encode(term: bytes, texts: dict[bytes, bytes]) -> bytes:
    """`term` is written as in N-Triples. A text that it needs is put in `texts`, under its hash."""
    if term[0] == ord("<"):
        return _IRI + _hashed(term[1:-1], texts)
    value, _, suffix = term[1:].rpartition(b'"')
    if suffix.startswith(b"^"):
        return _typed(value, suffix[3:-1].removeprefix(_XSD))
    if b"\\" in value:
        value = msgspec.json.decode(b'"%b"' % value).encode()
    short, long = (_SHORT, _LONG) if not suffix else (_SHORT_ENGLISH + _ENGLISH, _LONG_ENGLISH + _ENGLISH)
    assert suffix in (b"", b"@en"), term
    return short + _inline(value) if len(value) < HASH_BYTES else long + _hashed(value, texts)


def terms_with(digest: bytes) -> list[bytes]:
    """Every term that could need the text with this hash."""
    return [kind + digest for kind in (_IRI, _LONG, _LONG_ENGLISH + _ENGLISH)]


def _hashed(text: bytes, texts: dict[bytes, bytes]) -> bytes:
    digest = siphash(text, _HASH_KEY)[::-1]
    texts[digest] = text
    return digest


def _typed(value: bytes, datatype: bytes) -> bytes:
    if datatype == b"integer":
        return _INTEGER + int(value).to_bytes(8, signed=True)
    if datatype == b"decimal":
        return _DECIMAL + int(Decimal(value.decode()).scaleb(_DECIMAL_PLACES)).to_bytes(16, signed=True)
    assert datatype == b"boolean", datatype
    return _TRUE if value == b"true" else _FALSE
