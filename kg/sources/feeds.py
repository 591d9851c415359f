"""arXiv's Atom feeds and OAI-PMH replies, and EndNote's XML."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError, XMLPullParser

from extractors.errors import MathkgError
from kg.model.document import Problem
from kg.sources.files import SourceFile
from kg.sources.options import ReadOptions
from kg.sources.records import OWN_LIBRARY, unread_record
from kg.sources.steps import Unread

ROOTS = ("feed", "entry", "OAI-PMH", "ListRecords", "record", "xml")
ENDNOTE_FIELDS = {
    "title": "titles/title",
    "abstract": "abstract",
    "doi": "electronic-resource-num",
    "url": "urls/related-urls/url",
    "authors": "contributors/authors/author",
    "keywords": "keywords/keyword",
    "date": "dates/year",
}


def read_feed(file: SourceFile, options: ReadOptions) -> Iterator[Unread | Problem]:
    count = 0
    for element in _elements(file.text()):
        name = _name(element)
        if name == "error":
            raise MathkgError(f"an error reply, with no records: {element.get('code')}: {_text(element)}")
        if name in ("entry", "record"):
            count += 1
            yield from _documents(element, f"{file.place}, record {count}", options)
            element.clear()
    if not count:
        raise MathkgError("an empty feed: the query found nothing")


def _elements(text: str) -> Iterator[Element]:
    """Each element as it ends, so that a file that is cut off still gives the records before the cut."""
    if "<!ENTITY" in text:
        raise MathkgError("declares XML entities, which no feed needs and which can expand without limit")
    parser: XMLPullParser = XMLPullParser(("start", "end"))
    try:
        parser.feed(text.lstrip())
        for number, (event, element) in enumerate(parser.read_events()):  # type: ignore[misc]
            assert isinstance(element, Element)
            if not number and _name(element) not in ROOTS:
                raise MathkgError(f"neither an Atom feed nor an OAI-PMH reply: it starts with <{_name(element)}>")
            if event == "end":
                yield element
        parser.close()
    except ParseError as error:
        raise MathkgError(f"not well-formed XML, and read only up to there: {error}") from error


def _documents(entry: Element, place: str, options: ReadOptions) -> Iterator[Unread | Problem]:
    """An Atom entry's fields are its children; an OAI record's lie within `metadata`, in one of three vocabularies."""
    if entry.find("ref-type") is not None:
        found = {field: list(map(_text, entry.findall(path))) for field, path in ENDNOTE_FIELDS.items()}
        yield unread_record({**found, "type": "entry", OWN_LIBRARY: True}, place, options)
        return
    fields: dict[str, list[Element]] = {}
    for child in entry.findall("{*}metadata/*/*") or entry:
        fields.setdefault(_name(child), []).append(child)
    record: dict[str, object] = {name: _text(elements[0]) for name, elements in fields.items()}
    if "/api/errors" in str(record.get("id")):
        yield Problem(place, f"an error reply from arXiv: {record.get('summary')}")
    elif entry.find("{*}header[@status='deleted']") is not None:
        yield Problem(place, f"{entry.findtext('{*}header/{*}identifier')} was deleted from the archive")
    else:
        people = entry.findall(".//{*}author") or fields.get("creator")
        record |= {"authors": [_person(person) for person in people]} if people else {}
        record.setdefault("id", entry.findtext("{*}header/{*}identifier"))
        yield unread_record(record, place, options)


def _person(author: Element) -> dict[str, str] | str:
    parts = {_name(part): _text(part) for part in author}
    names = {"given": "forenames", "family": "keyname", "suffix": "suffix", "name": "name"}
    return {ours: parts.get(theirs, "") for ours, theirs in names.items()} if parts else _text(author)


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _text(element: Element) -> str:
    return "".join(element.itertext()).strip()
