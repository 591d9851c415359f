"""Reading a request's parameters and body, within a limit."""

from urllib.parse import parse_qsl

from starlette.datastructures import QueryParams
from starlette.requests import Request

from kg.web.sparql.messages import MEGABYTE, RefusedError

FORM = "application/x-www-form-urlencoded"
REQUEST_BYTES = MEGABYTE


def content_type(request: Request) -> str:
    return request.headers.get("content-type", "").partition(";")[0].strip().lower()


async def body_text(request: Request) -> str:
    body = bytearray()
    async for piece in request.stream():
        body += piece
        if len(body) > REQUEST_BYTES:
            raise RefusedError(413, f"The request is larger than the limit of {REQUEST_BYTES / MEGABYTE:g} MB.")
    try:
        return body.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise RefusedError(400, "The request's body is not UTF-8.") from error


async def parameters(request: Request) -> QueryParams:
    """Those in the address, and those of a posted form. Bytes that are not UTF-8 would change a query unseen."""
    form = await body_text(request) if request.method == "POST" and content_type(request) == FORM else ""
    try:
        return QueryParams(parse_qsl(f"{request.scope['query_string'].decode()}&{form}", True, errors="strict"))
    except UnicodeDecodeError as error:
        raise RefusedError(400, "The request's parameters are not UTF-8.") from error
