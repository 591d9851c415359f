"""HTTP as mathkg speaks it: every failure is one line, and a password or token goes only where the user sent it."""

import os
import re
from contextlib import suppress
from importlib.metadata import version
from typing import Any
from urllib.parse import urljoin, urlsplit

import requests
from requests.auth import HTTPBasicAuth, HTTPDigestAuth

from extractors.errors import MathkgError

USER, PASSWORD, TOKEN = "MATHKG_USER", "MATHKG_PASSWORD", "MATHKG_TOKEN"
_LOGIN = f"{USER} and {PASSWORD}"
# To connect, and between bytes: a store says nothing while it sorts an answer or moves a large graph.
TIMEOUT_SECONDS = (15, 600)
QUOTED_CHARACTERS = 240
_TIMED_OUT = re.compile(rb"(?i)timed out|TimeoutException|time limit")


class ServerError(MathkgError):
    """A server cannot be reached, refuses, or gives no usable reply. `reply` is the refusal, if there was one."""

    def __init__(self, message: str, reply: requests.Response | None = None) -> None:
        super().__init__(message)
        self.reply = reply
        self.status = None if reply is None else reply.status_code

    @property
    def timed_out(self) -> bool:
        """Whether the server gave up on the query. QLever says so with 429, which otherwise means to slow down."""
        return self.reply is not None and self.status in (429, 500) and bool(_TIMED_OUT.search(self.reply.content))


class IncompleteReplyError(ServerError):
    """The reply is cut off, or is not the kind of thing that was asked for."""


class _Bearer(requests.auth.AuthBase):
    def __init__(self, token: str) -> None:
        if not re.fullmatch(r"[!-~]+", token):
            raise MathkgError(f"{TOKEN} is no access token: it has a space, or a character that is not ASCII.")
        self._token = token

    def __call__(self, request: requests.PreparedRequest) -> requests.PreparedRequest:
        request.headers["Authorization"] = f"Bearer {self._token}"
        return request


class Connection:
    """Requests under one User-Agent.

    With `store`, the credentials in the environment answer a challenge from that URL's scheme, host and port, and
    no redirect is followed, so neither they nor a private graph can be led elsewhere.
    """

    def __init__(self, *, store: str | None = None, contact: str | None = None, follow_redirects: bool = True) -> None:
        self._follows = follow_redirects and not store
        self._home = store and _origin(store)
        self.software = ""  # as the last reply from the store named it
        self._auth: requests.auth.AuthBase | None = None
        self._session = requests.Session()
        self._session.headers["User-Agent"] = user_agent(contact)

    @property
    def sends_token(self) -> bool:
        return isinstance(self._auth, _Bearer)

    def send(self, method: str, url: str, **request: Any) -> requests.Response:
        """The whole of a successful reply, or a ServerError."""
        at_home = _origin(url) == self._home
        reply = self._exchange(method, url, self._auth if at_home else None, request)
        if at_home:
            self.software = reply.headers.get("Server", "")
        if at_home and (scheme := _challenge(reply)):
            if not self._auth and (credentials := _credentials(scheme)):
                self._auth = credentials
                return self.send(method, url, **request)
            if self._auth:
                state = f"refused the access token in {TOKEN}" if self.sends_token else f"refused the login in {_LOGIN}"
            else:
                state = f"needs an access token. Set {TOKEN}" if scheme == "bearer" else f"needs a login. Set {_LOGIN}"
            raise ServerError(f"{shown(url)} {state}.", reply)
        if reply.is_redirect:
            target = shown(urljoin(url, reply.headers["Location"]))
            raise ServerError(f"{shown(url)} redirects to {target}. If you trust that address, give it instead.", reply)
        if not 200 <= reply.status_code < 300:
            raise ServerError(f"{shown(url)} answered {reply.status_code}: {_explanation(reply)}", reply)
        return reply

    def _exchange(self, method: str, url: str, auth: Any, request: dict[str, Any]) -> requests.Response:
        try:
            return self._session.request(
                method, url, auth=auth, timeout=TIMEOUT_SECONDS, allow_redirects=self._follows, **request
            )
        except (requests.exceptions.ChunkedEncodingError, requests.exceptions.ContentDecodingError) as error:
            raise IncompleteReplyError(f"The reply of {shown(url)} broke off.") from error
        except (requests.RequestException, ValueError) as error:
            raise ServerError(f"Cannot reach {shown(url)}: {_first_cause(error)}.") from error


def checked_url(url: str) -> str:
    """The URL, if it is one that may be requested."""
    url = url.strip()
    if "@" in url:  # Not left to the parser, which takes a password that holds "/" or "?" for a path.
        raise MathkgError(f"Leave the login out of the URL. A store's goes in {_LOGIN}.")
    try:
        scheme, host, _ = _origin(url)
    except ValueError:
        scheme = host = ""
    if scheme not in ("http", "https") or not host:
        raise MathkgError(f"{shown(url)!r} is not a URL such as http://localhost:7878")
    return url


def shown(url: str) -> str:
    """A URL for a message: without a login, or the query string in which some servers take an access token."""
    return one_line(re.sub(r"//[^/]*@", "//", url.partition("?")[0]))


def one_line(text: str) -> str:
    """A server's words, made fit for a terminal."""
    return "".join(filter(str.isprintable, " ".join(text.split())[:QUOTED_CHARACTERS]))


def user_agent(contact: str | None) -> str:
    """In the form that Wikimedia asks for: the tool, who runs it, and the library."""
    who = f" ({requests.utils.quote(contact.strip(), safe='@:/?=&#%+; ')})" if contact else ""
    return f"mathkg/{version('mathkg')}{who} {requests.utils.default_user_agent()}"


def _origin(url: str) -> tuple[str, str | None, int | None]:
    parts = urlsplit(url)
    return parts.scheme, parts.hostname, parts.port


def _challenge(reply: requests.Response) -> str:
    """The kind of credentials that a reply asks for, or "". QLever asks for its token in words, with no 401."""
    offered = re.findall(r"(?:^|,)\s*(digest|basic|bearer)\b", reply.headers.get("WWW-Authenticate", "").lower())
    has_token, has_login = bool(os.environ.get(TOKEN, "").strip()), USER in os.environ
    if reply.status_code == requests.codes.unauthorized:
        if offered == ["bearer"] or (has_token and ("bearer" in offered or not (offered or has_login))):
            return "bearer"
        return "digest" if "digest" in offered else "basic"
    in_words = reply.status_code in (400, 403, 500) and re.search(
        rb"(?i)valid access[ -]token|token was", reply.content
    )
    return "bearer" if in_words or (reply.status_code == requests.codes.forbidden and has_token) else ""


def _credentials(scheme: str) -> requests.auth.AuthBase | None:
    if scheme == "bearer":
        return _Bearer(token) if (token := os.environ.get(TOKEN, "").strip()) else None
    if USER not in os.environ:
        return None
    user, password = os.environ[USER], os.environ.get(PASSWORD, "")
    return HTTPDigestAuth(user, password) if scheme == "digest" else HTTPBasicAuth(user.encode(), password.encode())


def _explanation(reply: requests.Response) -> str:
    plain = "html" not in reply.headers.get("Content-Type", "") and not reply.content.lstrip().startswith(b"<")
    with suppress(ValueError, KeyError, TypeError):
        return one_line(str(reply.json()["exception"]))  # QLever's
    first_paragraph = reply.content.decode(errors="replace").strip().partition("\n\n")[0]
    return one_line(first_paragraph if plain and first_paragraph else reply.reason or "no reason given")


def _first_cause(error: BaseException) -> str:
    """The system's own words, such as "Connection refused", from under the libraries' wrappers."""
    while cause := error.__cause__ or error.__context__:
        error = cause
    return one_line(error.strerror or str(error)) if isinstance(error, OSError) else type(error).__name__
