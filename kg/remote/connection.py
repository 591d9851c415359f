"""HTTP as mathkg speaks it: every failure is one line, and a password goes only where the user sent it."""

import os
import re
from importlib.metadata import version
from typing import Any
from urllib.parse import urljoin, urlsplit

import requests
from requests.auth import HTTPBasicAuth, HTTPDigestAuth

from extractors.errors import MathkgError

USER, PASSWORD = "MATHKG_USER", "MATHKG_PASSWORD"
# To connect, and between bytes: a store says nothing while it sorts an answer or moves a large graph.
TIMEOUT_SECONDS = (15, 600)
QUOTED_CHARACTERS = 240


class ServerError(MathkgError):
    """A server cannot be reached, refuses, or gives no usable reply. `reply` is the refusal, if there was one."""

    def __init__(self, message: str, reply: requests.Response | None = None) -> None:
        super().__init__(message)
        self.reply = reply
        self.status = None if reply is None else reply.status_code


class IncompleteReplyError(ServerError):
    """The reply is cut off, or is not the kind of thing that was asked for."""


class Connection:
    """Requests under one User-Agent.

    With `store`, the credentials in the environment answer a challenge from that URL's scheme, host and port, and
    no redirect is followed, so neither they nor a private graph can be led elsewhere.
    """

    def __init__(self, *, store: str | None = None, contact: str | None = None, follow_redirects: bool = True) -> None:
        self._follows = follow_redirects and not store
        self._home = store and _origin(store)
        self._auth: requests.auth.AuthBase | None = None
        self._session = requests.Session()
        self._session.headers["User-Agent"] = user_agent(contact)

    def send(self, method: str, url: str, **request: Any) -> requests.Response:
        """The whole of a successful reply, or a ServerError."""
        at_home = _origin(url) == self._home
        reply = self._exchange(method, url, self._auth if at_home else None, request)
        if reply.status_code == requests.codes.unauthorized and at_home:
            if not self._auth and USER in os.environ:
                self._auth = _credentials(reply.headers.get("WWW-Authenticate", ""))
                return self.send(method, url, **request)
            state = "refused the login in" if self._auth else "needs a login. Set"
            raise ServerError(f"{shown(url)} {state} {USER} and {PASSWORD}.", reply)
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
        raise MathkgError(f"Leave the login out of the URL. A store's goes in {USER} and {PASSWORD}.")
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


def _credentials(challenge: str) -> requests.auth.AuthBase:
    user, password = os.environ[USER], os.environ.get(PASSWORD, "")
    if re.search(r"(?i)(?:^|,)\s*digest\s", challenge):
        return HTTPDigestAuth(user, password)
    return HTTPBasicAuth(user.encode(), password.encode())


def _explanation(reply: requests.Response) -> str:
    plain = "html" not in reply.headers.get("Content-Type", "") and not reply.content.lstrip().startswith(b"<")
    first_paragraph = reply.content.decode(errors="replace").strip().partition("\n\n")[0]
    return one_line(first_paragraph if plain and first_paragraph else reply.reason or "no reason given")


def _first_cause(error: BaseException) -> str:
    """The system's own words, such as "Connection refused", from under the libraries' wrappers."""
    while cause := error.__cause__ or error.__context__:
        error = cause
    return one_line(error.strerror or str(error)) if isinstance(error, OSError) else type(error).__name__
