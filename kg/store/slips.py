"""What is wrong with a query that does not parse, in words.

The parser names only the last thing that it tried. So likely slips are mended one at a time, and the one is named that
takes the parser furthest.
"""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from math import inf
from operator import itemgetter
from string import ascii_letters

import pyoxigraph as ox

from kg.model.vocabulary import PREFIXES
from kg.store.rewriting import NO_UPDATES, is_update
from kg.store.sparql import skeleton

QUOTED = 90
# The parser reports a place up to a keyword's length past the fault, and a slip may lie a few tokens before that.
TOKENS_TRIED = 6
# Where a query has several slips, mending the first must take the parser so many characters further.
PROGRESS = 12
# Each trial parses the whole query.
LONGEST_TRIED = 50_000
KEYWORDS = (
    "SELECT", "CONSTRUCT", "DESCRIBE", "ASK", "WHERE", "DISTINCT", "PREFIX", "OPTIONAL", "FILTER", "UNION", "MINUS",
    "VALUES", "BIND", "EXISTS", "ORDER", "GROUP", "HAVING", "LIMIT", "OFFSET", "DESC", "COUNT", "CONTAINS", "REGEX",
)  # fmt: skip
_PLACE = re.compile(r"error at (\d+):(\d+)")
_TOKEN = re.compile(r"""#.*|<[^<>\s]*>|"[^"\n]*"|'[^'\n]*'|“[^”\n]*”|[?$@]?(?:[\w:%-]|\\.)+|\S""")
_PREFIX = re.compile(r"(?<![\w?$:%\\-])([^\W\d_][\w-]*):")
_DECLARATION = re.compile(r"(?i)\bPREFIX\s+([\w.-]+):")
_OWN_PREFIX = re.compile(r"\APREFIX : <[^<>]*> ")
# No query can end in this, so none is ever run.
_END = "\n" * 2 + " " * 20 + "§"


def complaint(sparql: str, error: SyntaxError) -> str:
    """One line, which quotes the query's own."""
    opening, bare = "The query is not valid SPARQL", skeleton(sparql)
    if is_update(sparql):
        return NO_UPDATES
    if "variable that is unbound" in str(error):
        return f"{opening}: it selects a variable that is neither in its GROUP BY nor aggregated."
    known = {*PREFIXES, *_DECLARATION.findall(bare)}
    if unknown := next((found for found in _PREFIX.finditer(bare) if found[1] not in known), None):
        close = get_close_matches(unknown[1].lower(), sorted(known), 1)
        advice = f"Did you mean {close[0]}:?" if close else f"Declare it, or use one of {', '.join(PREFIXES)}."
        return f"{opening}. {_quoted(sparql, unknown.start())} has the unknown prefix {unknown[0]} in it. {advice}"
    stop = _offset(sparql, error)
    trials = _mended(sparql, stop) if len(sparql) <= LONGEST_TRIED else ()
    outcomes = ((_unread(text), at, slip) for text, at, slip in trials)
    left, at, slip = min(outcomes, key=itemgetter(0), default=(inf, 0, ""))
    if not left or left < len(sparql) - stop - PROGRESS:
        return f"{opening}. {_quoted(sparql, at)} {slip}."
    return f"{opening}. {_quoted(sparql, min(stop, len(sparql.rstrip())) - 1)} cannot be read, or what comes before it."


def _mended(sparql: str, stop: int) -> Iterator[tuple[str, int, str]]:
    """The query with one change near `stop`, the place of that change, and the slip that it would mend."""
    bare, end = skeleton(sparql), len(sparql.rstrip()) - 1
    tokens = [token for token in _TOKEN.finditer(sparql) if token.start() <= stop and token[0][0] != "#"]
    for token in tokens[-TOKENS_TRIED:]:
        word, at, before, after = token[0], token.start(), sparql[: token.start()], sparql[token.end() :]
        if word.isalpha() and word.upper() not in KEYWORDS:
            for keyword in get_close_matches(word.upper(), KEYWORDS, 1, 0.75):
                yield before + keyword + after, at, f"has {word} where {keyword} was probably meant"
            yield f"{before}?{word}{after}", at, f'has the bare word {word}: write ?{word}, "{word}" or :{word}'
        if word.upper() in ("ORDER", "GROUP"):
            yield f"{before}{word} BY{after}", at, f"needs BY after {word}"
        if word.upper() == "FILTER" and (test := re.match(r"[^\n(){}]+?(?=\s*\.?\s*(?:\}|$))", after, re.MULTILINE)):
            yield f"{before}{word}({test[0]}){after[test.end() :]}", at, f"needs round brackets after {word}"
        if word[0] == "“":
            yield f'{before}"{word[1:-1]}"{after}', at, 'has curly quotation marks, where SPARQL needs "straight" ones'
        if word in ",.;})":
            mended = re.split("[{(]", sparql[at:])[0].replace(",", " ") if word == "," else " "
            yield before + mended + sparql[at + len(mended) :], at, f"has a “{word}” too many"
        if word in "\"'":
            yield f"{before}{word}{word}{after.lstrip(ascii_letters + ' -')}", at, "never closes a quotation mark"
    for token in tokens[-TOKENS_TRIED:]:
        before, after = sparql[: token.end()], sparql[token.end() :]
        yield f"{before} . {after}", token.start(), f"needs a full stop after {token[0]}"
        yield f"{before} ; {after}", token.start(), f"needs a semicolon after {token[0]}"
        for opening, closing in ("()", "{}"):
            if bare.count(opening) > bare.count(closing):
                yield f"{before} {closing}{after}", min(token.start(), end), f"lacks a closing “{closing}”"
        yield f"{before} ?x {after}", token.start(), "has a pattern that lacks its subject, property or value"


def _unread(sparql: str) -> int:
    """How many characters the parser does not get to: none, if the query is valid."""
    try:
        ox.Store().query(sparql + _END, prefixes=PREFIXES)
    except SyntaxError as error:
        left = len(sparql) - _offset(sparql + _END, error)
        return 0 if left <= 1 - len(_END) and _is_closed(sparql) else max(left, 1)
    return 0


def _is_closed(sparql: str) -> bool:
    bare = skeleton(sparql)
    return all(bare.count(opening) == bare.count(closing) for opening, closing in ("()", "{}")) and "{" in bare


def _offset(sparql: str, error: SyntaxError) -> int:
    if not (place := _PLACE.search(str(error))):
        return len(sparql)
    return sum(len(line) + 1 for line in sparql.split("\n")[: int(place[1]) - 1]) + int(place[2]) - 1


def _quoted(sparql: str, at: int) -> str:
    start = sparql.rfind("\n", 0, max(at, 0)) + 1
    line, first = sparql[start:].partition("\n")[0], max(at - start - QUOTED * 2 // 3, 0)
    first = max(first if len(line) > QUOTED else 0, own.end() if (own := _OWN_PREFIX.match(line)) else 0)
    is_cut = first > (own.end() if own else 0)
    shown = "…" * is_cut + " ".join(line[first : first + QUOTED].split()) + "…" * (len(line) > first + QUOTED)
    return f"Line {sparql.count(chr(10), 0, start) + 1}, “{shown}”,"
