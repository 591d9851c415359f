"""Refusing SERVICE, and the operating system's guarantee behind that refusal."""

import ctypes
import os
import platform
import re
import struct
import sys

import pyoxigraph as ox

from kg.model.vocabulary import PREFIXES
from kg.store.slips import complaint
from kg.store.sparql import skeleton
from kg.web.sparql.messages import RefusedError

READ_ONLY = "This endpoint is read-only: it takes no SPARQL updates."
_SERVICE = re.compile("(ser)v(ice)", re.IGNORECASE)
_SILENT = re.compile("silent", re.IGNORECASE)
_UPDATE = re.compile(r"(?i)(?<![\w?$:])(?:INSERT|DELETE|LOAD|CLEAR|DROP|CREATE|ADD|MOVE|COPY)(?![\w:-])")

# By machine: Linux's AUDIT_ARCH value, and the number of the system call `socket`.
_SOCKET_CALLS = {"x86_64": (0xC000003E, 41), "aarch64": (0xC00000B7, 198)}
_PR_SET_SECCOMP, _PR_SET_NO_NEW_PRIVS, _SECCOMP_MODE_FILTER = 22, 38, 2
_LOAD, _JUMP_IF_EQUAL, _RETURN = 0x20, 0x15, 0x06
_ALLOW, _DENY = 0x7FFF0000, 0x00050001  # the second returns EPERM


def refuse_service(sparql: str) -> None:
    """Let the engine's own parser decide, since it needs no spaces round a keyword and a pattern would miss some.

    Misspelling the word spoils a query only where it is the keyword: a variable, IRI or string is as good as before.
    """
    if not _SERVICE.search(sparql):
        return
    if error := _syntax_error(_SERVICE.sub(r"\1w\2", sparql)):
        if _syntax_error(_SILENT.sub(" ", _SERVICE.sub("GRAPH", sparql))):
            raise invalid(sparql, error)
        raise RefusedError(403, "SERVICE is refused: this endpoint never contacts another.")


def invalid(sparql: str, error: SyntaxError) -> RefusedError:
    """Why the parser would not take a text as a query."""
    if _UPDATE.search(skeleton(sparql)):
        return RefusedError(403, READ_ONLY)
    return RefusedError(400, complaint(sparql, error))


def _syntax_error(sparql: str) -> SyntaxError | None:
    try:
        ox.Store().query(sparql, prefixes=PREFIXES)
    except SyntaxError as error:
        return error
    return None


def forgo_network() -> None:
    """On Linux, have the kernel deny this thread, and those it goes on to start, any new socket.

    Raises `RefusedError` if the kernel will not.
    """
    if sys.platform != "linux" or platform.machine() not in _SOCKET_CALLS:
        return
    architecture, socket_call = _SOCKET_CALLS[platform.machine()]
    steps = [
        (_LOAD, 0, 0, 4),  # the architecture: call numbers mean nothing under another
        (_JUMP_IF_EQUAL, 0, 3, architecture),
        (_LOAD, 0, 0, 0),  # the call's number
        (_JUMP_IF_EQUAL, 0, 1, socket_call),
        (_RETURN, 0, 0, _DENY),
        (_RETURN, 0, 0, _ALLOW),
    ]
    code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *step) for step in steps))
    program = struct.pack("HP", len(steps), ctypes.addressof(code))
    _prctl(_PR_SET_NO_NEW_PRIVS, 1, ctypes.c_ulong(0))
    _prctl(_PR_SET_SECCOMP, _SECCOMP_MODE_FILTER, program)


def _prctl(option: int, first: int, second: object) -> None:
    word = ctypes.c_ulong
    if ctypes.CDLL(None, use_errno=True).prctl(option, word(first), second, word(0), word(0)):
        cause = os.strerror(ctypes.get_errno())
        raise RefusedError(503, f"No query is run, since this system will not cut it off from the network: {cause}.")
