"""What every request passes: the check of its Host header, and the headers that confine a page."""

import re
from collections.abc import Iterable

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

LOOPBACK = ("localhost", "127.0.0.1", "::1")
POLICY = (
    "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
HEADERS = {
    "Content-Security-Policy": POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-cache",
}
_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9._-]+))(?::[0-9]{1,5})?")


class Guard:
    """Any web page can point a name of its own at this machine (DNS rebinding), so only known names are served.

    Those are the loopback names, `hosts`, and the address that the request arrived at.
    """

    def __init__(self, app: ASGIApp, hosts: Iterable[str]) -> None:
        self._app, self._hosts = app, {host.lower() for host in (*LOOPBACK, *hosts)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def confined(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        app = self._app
        if not self._is_ours(scope):
            advice = "The Host header names another server. If that name is this one's, start it with --allow-host.\n"
            app = PlainTextResponse(advice, 403)
        await app(scope, receive, confined)

    def _is_ours(self, scope: Scope) -> bool:
        host = _HOST.fullmatch(Headers(scope=scope).get("host", "").lower())
        return host is not None and (host[1] or host[2]) in (*self._hosts, scope["server"][0])
