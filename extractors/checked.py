"""A user's extractor, held to the protocol, so that its mistakes stop the build instead of bending the scores."""

import traceback
import uuid
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, TypeVar

from extractors.errors import ExtractorError, MathkgError
from extractors.identity import term_key
from extractors.protocol import Extractor, Mention, Term
from extractors.text import Analysis

if TYPE_CHECKING:
    from extractors.tally import Tally

Record = TypeVar("Record", Mention, Term)


class Checked:
    """`lists` are the names of the reference lists that the extractor may say it is informed by."""

    def __init__(self, extractor: Any, lists: Iterable[str]) -> None:
        wanted = [name for name in vars(Extractor) if not name.startswith("_")]
        if missing := [name for name in wanted if not hasattr(extractor, name)]:
            raise MathkgError(f"{type(extractor).__name__} is not an extractor: it lacks {', '.join(missing)}.")
        self._extractor = extractor
        self.name, self.description, self.needs_parse = extractor.name, extractor.description, extractor.needs_parse
        # Only its author knows which other files it depends on, so without their word nothing is reused.
        self.settings = f"{extractor.settings}" or uuid.uuid4().hex
        self.informed_by = frozenset(extractor.informed_by)
        if not self.informed_by <= (known := set(lists)):
            raise self._fault(f"has informed_by {extractor.informed_by!r}. Give a set of some of {sorted(known)}")

    def find(self, analysis: Analysis) -> list[Mention]:
        mentions, length = self._call(self._extractor.find, analysis, Mention), len(analysis.text.content)
        if wrong := next((each for each in mentions if not 0 <= each.start < each.end <= length), None):
            raise self._fault(f"found {wrong.form!r} at {wrong.start}:{wrong.end}, in a text of {length} characters")
        return [mention._replace(key=key) for mention in mentions if (key := term_key(mention.key))]

    def select(self, tally: "Tally") -> list[Term]:
        terms, tallied = self._call(self._extractor.select, tally, Term), set(tally.keys)
        for term in terms:
            if term.key not in tallied:
                raise self._fault(f"selected {term.key!r}, which is not among the tally's keys")
            if not all(0 <= score <= 1 for score in (term.score, term.key_score or 0)):
                raise self._fault(f"gave {term.key!r} a score that is not from 0 to 1")
        return terms

    def _call(self, method: Callable[[Any], Iterable[Record]], argument: object, kind: type[Record]) -> list[Record]:
        try:
            records = list(method(argument))
        except MathkgError:
            raise
        except Exception as error:
            if frames := traceback.extract_tb(error.__traceback__)[1:]:
                raise self._fault(f"failed in {method.__name__}, at line {frames[0].lineno}: {error!r}") from error
            raise self._fault(f"needs a {method.__name__} that gives {kind.__name__} records: {error}") from error
        if wrong := [record for record in records if not isinstance(record, kind)]:
            raise self._fault(f"gave {wrong[0]!r:.60} in {method.__name__}, in place of a {kind.__name__}")
        return records

    def _fault(self, what: str) -> MathkgError:
        return ExtractorError(f"The extractor {self.name} {what}.", self.name)
