"""Starting the web app: in the foreground, or beside other Python code."""

import errno
import os
import socket
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress

import uvicorn

from extractors.errors import MathkgError
from kg.querying.reader import Reader
from kg.web.app import create_app
from kg.web.requests import REQUEST_BYTES
from kg.web.sparql.messages import Limits
from kg.web.sparql.pool import Pool

__all__ = ["Limits", "serve", "serving"]

LOOPBACK = "127.0.0.1"
DEFAULT_LIMITS = Limits()
# How long requests in flight may hold up an exit.
GRACE_SECONDS = 5


def serve(
    graph: Reader,
    *,
    port: int = 8000,
    host: str = LOOPBACK,
    allowed_hosts: Sequence[str] = (),
    limits: Limits = DEFAULT_LIMITS,
    on_ready: Callable[[str], None] = print,
) -> None:
    """Serve until interrupted. `on_ready` is given the address once connections are accepted."""
    with _listen(host, port) as listener, suppress(KeyboardInterrupt):
        server = _Server(graph, (host, *allowed_hosts), limits)
        on_ready(_address(listener))
        server.run([listener])


@contextmanager
def serving(graph: Reader, *, port: int = 0, limits: Limits = DEFAULT_LIMITS) -> Iterator[str]:
    """Serve on loopback from a background thread for the length of a `with` block, which is given the address."""
    with _listen(LOOPBACK, port) as listener:
        server = _Server(graph, (), limits)
        address = _address(listener)
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            yield address
        finally:
            server.should_exit = True
            thread.join()


class _Server(uvicorn.Server):
    def __init__(self, graph: Reader, hosts: Sequence[str], limits: Limits) -> None:
        self._pool = Pool(graph.embedded.folder, limits)
        config = uvicorn.Config(
            create_app(graph, hosts=hosts, pool=self._pool),
            loop="asyncio",
            http="h11",
            ws="none",
            lifespan="off",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            h11_max_incomplete_event_size=REQUEST_BYTES,
            timeout_graceful_shutdown=GRACE_SECONDS,
        )
        super().__init__(config)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Queries are stopped first: uvicorn would wait for them."""
        await self._pool.close()
        await super().shutdown(sockets)


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise MathkgError(f"Port {port} is in use. Choose another with --port, or any with --port 0.") from error
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such address"
        raise MathkgError(f"Cannot listen on {host}, port {port}: {reason}.") from error
    # Connections inherit it. Without it each small answer waits 40 ms for the client to acknowledge its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _address(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": LOOPBACK, "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
