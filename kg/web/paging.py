"""Cutting long lists into pages."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar
from urllib.parse import urlencode

from starlette.requests import Request

from kg.web.search import initial

NAMES_A_PAGE = 150
Item = TypeVar("Item")


@dataclass(frozen=True, slots=True)
class Page(Generic[Item]):
    """`address_of` gives that of any page of the list, by its number."""

    items: Sequence[Item]
    number: int
    last: int
    total: int
    address_of: Callable[[int], str]

    @property
    def previous(self) -> str | None:
        return self.address_of(self.number - 1) if self.number > 1 else None

    @property
    def next(self) -> str | None:
        return self.address_of(self.number + 1) if self.number < self.last else None


class Letter(NamedTuple):
    """The page of an alphabetical list on which a letter starts, and the place on that page."""

    letter: str
    page: int
    place: int


def page_asked(request: Request, last: int, name: str = "page", default: int = 1) -> int:
    """The number of the page that the request asks for, or of the nearest that there is."""
    asked = request.query_params.get(name, "")
    return min(max(int(asked[:12]) if asked.isdecimal() else default, 1), last)


def paged(request: Request, items: Sequence[Item], size: int, name: str = "page") -> Page[Item]:
    """`name` is that of the parameter, where a page has several lists."""
    last = max((len(items) + size - 1) // size, 1)
    number = page_asked(request, last, name)
    shown = items[(number - 1) * size : number * size]
    return Page(shown, number, last, len(items), lambda to: readdressed(request, {name: to}))


def readdressed(request: Request, changes: Mapping[str, object]) -> str:
    """The same page with some parameters changed or, by None, left out."""
    kept = [pair for pair in request.query_params.multi_items() if pair[0] not in changes]
    return f"?{urlencode([*kept, *(pair for pair in changes.items() if pair[1] is not None)], safe=':/')}"


def letters(names: Sequence[str], size: int) -> list[Letter]:
    firsts: dict[str, int] = {}
    for number, name in enumerate(names):
        firsts.setdefault(initial(name), number)
    return [Letter(letter, number // size + 1, number % size) for letter, number in sorted(firsts.items())]


def starting(initials: Sequence[Letter], page: Page[Any]) -> dict[int, str]:
    """The letters that start on a page, by their places."""
    return {each.place: each.letter for each in initials if each.page == page.number}
